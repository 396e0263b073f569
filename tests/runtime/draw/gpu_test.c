/* What the GPU renderer asks of a device. tests/runtime/player/window_gpu_test.c looks at the pictures. */
#include "runtime/draw/gpu/gpu.h"

#include "base/limits.h"
#include "tests/runtime/draw/random_lists.h"

struct GpuTexture {
    Size size;
};

static struct {
    int texture_count;
    int calls_left; /* until it refuses; negative for never */
} mock;
static Gpu gpu;
static DrawList list;

static bool obeys(void) {
    mock.calls_left -= mock.calls_left > 0;
    return mock.calls_left != 0;
}

static GpuTexture *create(void *context, Size size, bool is_target) {
    (void)context;
    (void)is_target;
    int32_t side = gpu.textures.device.longest_side;
    cr_assert(size.width <= side && size.height <= side);
    GpuTexture *texture = obeys() ? malloc(sizeof *texture) : NULL;
    if (texture != NULL) {
        texture->size = size;
        mock.texture_count++;
    }
    return texture;
}

static void destroy(void *context, GpuTexture *texture) {
    (void)context;
    mock.texture_count--;
    free(texture);
}

static bool upload(void *context, GpuTexture *texture, Clip place, const Colour *pixels) {
    (void)context;
    (void)pixels;
    cr_assert(place.left >= 0 && place.top >= 0 && place.right <= texture->size.width &&
              place.bottom <= texture->size.height);
    return obeys();
}

static bool aim(void *context, GpuTexture *target, Colour filling) {
    (void)context;
    (void)filling;
    cr_assert_eq(target->size.width, list.size.width);
    return obeys();
}

static bool is_sound(GpuVertex vertex) {
    return vertex.u >= 0 && vertex.u <= 1 && vertex.v >= 0 && vertex.v <= 1 && vertex.x > -1 &&
           vertex.y > -1 && vertex.x < (float)list.size.width + 1 && vertex.y < (float)list.size.height + 1;
}

static bool draw(void *context, const GpuBatch *batch) {
    (void)context;
    bool all_sound = batch->texture->size.width > 0 && batch->count % 3 == 0;
    for (size_t index = 0; index < batch->count; index++) {
        all_sound = all_sound && is_sound(batch->vertices[index]);
    }
    cr_assert(all_sound);
    return obeys();
}

static void enter(void) {
    mock.calls_left = -1;
    gpu.textures = (Textures){{create, destroy, upload, aim, draw, NULL, 256}, .budget = TROG_MIB};
}

static void leave(void) {
    gpu_reset(&gpu);
    draw_list_free(&list);
}

TestSuite(gpu, .init = enter, .fini = leave);

static void begin(void) {
    draw_list_begin(&list, (Size){200, 100}, OPAQUE_BLACK);
}

/* The images differ in their identity alone, and last until the next list is begun. */
static void add_image(uint64_t identity, int32_t side) {
    static Colour pixels[1024 * 1024];
    Image *image = arena_copy(&list.images, &(Image){side, side, pixels, identity * 7919 + 2}, sizeof(Image));
    draw_list_add_image(&list, image, (Box){0, 0, side, side});
}

Test(gpu, small_images_boxes_and_added_particles_are_one_call_and_are_uploaded_once) {
    for (int frame = 0; frame < 3; frame++) {
        begin();
        for (int index = 0; index < 100; index++) {
            list.brush.blend = index % 2 ? BLEND_ADD : BLEND_NORMAL;
            draw_list_clip(&list, (Box){index % 7, 0, 50, 50});
            add_image(index % 20, 16);
            draw_list_add_box(&list, (Box){9, 9, 5, 5}, OPAQUE_WHITE);
            draw_list_add_patch(&list, NULL, (Box){0}, (Patch){{8, 8, 12, 12}, OPAQUE_WHITE});
        }
        cr_assert(gpu_draw(&gpu, &list));
    }
    cr_expect_eq(gpu.call_count, 3);
    cr_expect_eq(gpu.textures.upload_count, 21);
}

Test(gpu, only_the_pieces_that_show_of_an_image_beyond_the_limit_are_uploaded) {
    begin();
    add_image(1, 1024);
    list.commands.items[0].transform.x = -400;
    cr_assert(gpu_draw(&gpu, &list));
    cr_expect_eq(gpu.textures.upload_count, 2);
}

static uint64_t uploads_for(int first, int count) {
    uint64_t before = gpu.textures.upload_count;
    begin();
    for (int index = 0; index < count; index++) {
        add_image(first + index, 256);
    }
    cr_assert(gpu_draw(&gpu, &list));
    return gpu.textures.upload_count - before;
}

/* The budget holds four of these. */
Test(gpu, the_least_lately_used_is_evicted_but_not_what_every_frame_needs) {
    cr_expect_eq(uploads_for(1, 4), 4);
    cr_expect_eq(uploads_for(2, 3), 0);
    cr_expect_eq(uploads_for(5, 1), 1);
    cr_expect_eq(uploads_for(2, 4), 0);
    cr_expect_eq(uploads_for(1, 1), 1);

    cr_expect_eq(uploads_for(10, 9), 9);
    cr_expect_eq(uploads_for(10, 9), 0);
    cr_expect_eq(uploads_for(10, 1) + uploads_for(10, 1), 0);
    cr_expect_eq(gpu.textures.bytes, TROG_MIB);
}

Test(gpu, letters_among_the_frames_of_a_video_keep_no_old_sheets) {
    for (int frame = 0; frame < 400; frame++) {
        begin();
        add_image(1000 + frame, 64);
        for (int letter = 0; letter <= frame / 8; letter++) {
            add_image(letter, 4);
        }
        cr_assert(gpu_draw(&gpu, &list));
    }
    cr_expect_leq(gpu.textures.peak_bytes, TROG_MIB + TROG_MIB / 4);
}

Test(gpu, a_refusal_at_any_call_frees_everything_until_a_reset) {
    uint64_t seed = 5;
    Image sheet = random_image(&seed, 300, 40);
    begin();
    for (int index = 0; index < 60; index++) {
        add_random_command(&list, &seed, &sheet);
    }
    int refusal = 1;
    for (mock.calls_left = refusal; !gpu_draw(&gpu, &list); mock.calls_left = ++refusal) {
        mock.calls_left = -1;
        cr_assert(!gpu_draw(&gpu, &list) && mock.texture_count == 0);
        gpu_reset(&gpu);
    }
    cr_expect(refusal > 20 && mock.calls_left > 0);
    image_free(&sheet);
}

Test(gpu, a_screen_beyond_the_limit_is_left_to_software) {
    draw_list_begin(&list, (Size){257, 100}, OPAQUE_BLACK);
    cr_expect_not(gpu_draw(&gpu, &list));
}

Test(gpu, a_vast_turned_picture_is_cut_to_the_screen) {
    begin();
    draw_list_add(&list,
                  &(DrawCommand){.source = {0, 0, 3, 3},
                                 .transform = {.xx = 1e12, .xy = -1e12, .yx = 1e12, .yy = 1e12, .y = -2e12},
                                 .tint = OPAQUE_WHITE});
    cr_expect(gpu_draw(&gpu, &list) && gpu.call_count == 1);
}

Test(gpu, drivers_that_draw_on_the_processor_are_known_by_name) {
    cr_expect(gpu_is_emulated("llvmpipe (LLVM 15.0.6, 256 bits)"));
    cr_expect(gpu_is_emulated("ANGLE (Microsoft, Microsoft Basic Render Driver Direct3D11 vs_5_0 ps_5_0)"));
    cr_expect_not(gpu_is_emulated("AMD Radeon RX 6600 (navi23, LLVM 15.0.6, DRM 3.49)"));
}
