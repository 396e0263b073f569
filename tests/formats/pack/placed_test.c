/* The placements that play keeps say just what the scene's layers do. */
#include "base/limits.h"
#include "formats/pack/load.h"
#include "runtime/sandbox/sandbox.h"
#include "tests/support/mock_host.h"

#define MOST_PLACEMENTS 600

TestSuite(placed, .init = mock_enter, .fini = mock_leave);

/* Ids lie `stride` apart, in a shuffled order over both layers. Gives how many placements are not plain. */
static size_t scatter(Scene *scene, Placement *all, size_t count, int32_t stride) {
    RandomState random;
    random_seed(&random, count);
    Placement plain;
    record_set_defaults(&placement_type, &plain);
    plain.type = scene->uses.items[0].name;
    size_t special = 0;
    for (size_t index = 0; index < count; index++) {
        size_t other = random_up_to(&random, index);
        all[index] = all[other];
        all[other] = plain;
        all[other].id = 1 + (int32_t)index * stride;
        all[other].at = (Vector){(double)index, (double)other / 4};
        all[other].name = index % 41 == 7 ? "named" : NULL;
        all[other].rotation = index % 53 == 9 ? 90 : 0;
        special += all[other].name || all[other].rotation != 0;
    }
    scene->next_id = 1 + (int32_t)count * stride;
    scene->layers.items[0].objects.items = all;
    scene->layers.items[0].objects.count = count / 3;
    scene->layers.items[1].objects.items = all + count / 3;
    scene->layers.items[1].objects.count = count - count / 3;
    return special;
}

static void assert_same(const PlacedObject *placed, const Placement *placement) {
    Placement whole = placed->design->placement;
    whole.id = placed->id;
    whole.at = placed->at;
    Buffer one = {0};
    Buffer other = {0};
    record_encode(&one, &placement_type, &whole);
    record_encode(&other, &placement_type, placement);
    cr_assert(one.size == other.size && memcmp(one.data, other.data, one.size) == 0, "id %d", placed->id);
    buffer_free(&one);
    buffer_free(&other);
}

static void check_scene(size_t count, int32_t stride) {
    static Placement all[MOST_PLACEMENTS];
    Fixture *game = fixture_small_game(1);
    Scene *scene = fixture_find(game, ENTRY_SCENE, "A.TSF")->record;
    size_t special = scatter(scene, all, count, stride);
    Pack *pack = pack_open(fixture_write(game), &host.options.diagnostics);
    PackedScene packed;
    cr_assert(pack_load_scene_for_play(pack, pack_find(pack, ENTRY_SCENE, "A.TSF"), scratch_arena(), &packed,
                                       &host.options.diagnostics));
    cr_assert_eq(packed.placed.count, count);
    size_t changes = 0;
    const SharedDesign *last = NULL;
    for (size_t index = 0; index < count; index++) {
        const PlacedObject *placed = &packed.placed.items[(all[index].id - 1) / stride];
        assert_same(placed, &all[index]);
        cr_assert_eq(placed->layer, scene->layers.items[index >= count / 3].number);
        changes += placed->design != last;
        last = placed->design;
    }
    cr_assert_leq(changes, 2 * special + 1, "plain placements share a design");
    pack_close(pack);
}

Test(placed, come_whole_and_in_id_order_whatever_the_size_of_the_ids) {
    static const int32_t strides[] = {1, 100, 100000, TROG_MAX_SCENE_ID / MOST_PLACEMENTS};
    static const size_t counts[] = {0, 1, 2, 300, MOST_PLACEMENTS};
    for (size_t stride = 0; stride < COUNT_OF(strides); stride++) {
        for (size_t count = 0; count < COUNT_OF(counts); count++) {
            check_scene(counts[count], strides[stride]);
        }
    }
}
