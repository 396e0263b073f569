// WebGL as the device of the GPU renderer, on the game's thread. runtime/draw/gpu/device.h says what each call means.

const VERTEX_BYTES = 20;
/** A GpuVertex: the name, length, type and offset of each attribute. */
const ATTRIBUTES = /** @type {const} */ ([
    ['place', 2, 'FLOAT', 0],
    ['tint', 4, 'UNSIGNED_BYTE', 8],
    ['source', 2, 'FLOAT', 12],
]);
const VERTEX_SHADER = `attribute vec2 place, source; attribute vec4 tint; uniform vec2 size;
varying vec2 at; varying vec4 colour;
void main() { at = source; colour = tint; gl_Position = vec4(2. * place / size - 1., 0, 1); }`;
const FRAGMENT_SHADER = `precision highp float; uniform sampler2D sheet; varying vec2 at; varying vec4 colour;
void main() { gl_FragColor = texture2D(sheet, at) * colour; }`;

/** @typedef {{texture: WebGLTexture, target: WebGLFramebuffer | null, width: number, height: number}} Texture */

/**
 * Sets up all that stays the same, and gives the place of the target's size.
 * @param {WebGL2RenderingContext} gl
 */
function prepare(gl) {
    const program = gl.createProgram();
    for (const [index, source] of [VERTEX_SHADER, FRAGMENT_SHADER].entries()) {
        const shader = gl.createShader(index === 0 ? gl.VERTEX_SHADER : gl.FRAGMENT_SHADER);
        if (!shader) {
            return null;
        }
        gl.shaderSource(shader, source);
        gl.compileShader(shader);
        gl.attachShader(program, shader);
    }
    gl.bindBuffer(gl.ARRAY_BUFFER, gl.createBuffer());
    for (const [index, [name, length, type, offset]] of ATTRIBUTES.entries()) {
        gl.bindAttribLocation(program, index, name);
        gl.enableVertexAttribArray(index);
        gl.vertexAttribPointer(index, length, gl[type], true, VERTEX_BYTES, offset);
    }
    gl.linkProgram(program);
    gl.useProgram(program);
    gl.enable(gl.BLEND);
    gl.disable(gl.DITHER);
    return gl.getUniformLocation(program, 'size');
}

/**
 * The module's imports. It knows a texture by a number.
 * @param {{bytes: (address: number, size: number) => Uint8Array}} memory
 * @param {(bitmap: ImageBitmap) => void} [show]
 * @returns {import('./wasm.js').Imports}
 */
export function webglImports(memory, show) {
    /** @type {OffscreenCanvas} */
    let canvas;
    /** @type {WebGL2RenderingContext} */
    let gl;
    /** Null while the context is lost. @type {WebGLUniformLocation | null} */
    let size = null;
    let hasLostTextures = false;
    /** @type {Record<number, Texture>} */
    const textures = {};
    let lastNumber = 0;

    /** @param {number} number */
    const bind = (number) => gl.bindTexture(gl.TEXTURE_2D, textures[number].texture);
    const works = () => size !== null && !gl.isContextLost();

    function watchForLoss() {
        canvas.addEventListener('webglcontextlost', (event) => {
            // This asks the browser to restore it.
            event.preventDefault();
            size = null;
            hasLostTextures = true;
        });
        canvas.addEventListener('webglcontextrestored', () => {
            size = prepare(gl);
            hasLostTextures = true;
        });
    }

    return {
        open(mayBeSlow, name, room) {
            canvas = new OffscreenCanvas(1, 1);
            const options = { antialias: false, depth: false, failIfMajorPerformanceCaveat: !mayBeSlow };
            const context = /** @type {WebGL2RenderingContext | null} */ (canvas.getContext('webgl2', options));
            if (!context) {
                return 0;
            }
            gl = context;
            size = prepare(gl);
            watchForLoss();
            const which = gl.getExtension('WEBGL_debug_renderer_info')?.UNMASKED_RENDERER_WEBGL ?? gl.RENDERER;
            new TextEncoder().encodeInto(`${gl.getParameter(which)}`, memory.bytes(name, room));
            return gl.getParameter(gl.MAX_TEXTURE_SIZE) ?? 0;
        },
        hasLostTextures() {
            const answer = hasLostTextures;
            hasLostTextures = false;
            return answer;
        },
        create(width, height, isTarget) {
            if (!works()) {
                return 0;
            }
            const texture = gl.createTexture();
            gl.bindTexture(gl.TEXTURE_2D, texture);
            gl.texStorage2D(gl.TEXTURE_2D, 1, gl.RGBA8, width, height);
            // This waits for the GPU, so it is asked only here.
            if (gl.getError() === gl.OUT_OF_MEMORY) {
                gl.deleteTexture(texture);
                return 0;
            }
            textures[++lastNumber] = { texture, target: isTarget ? gl.createFramebuffer() : null, width, height };
            gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_MIN_FILTER, gl.NEAREST);
            gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_MAG_FILTER, gl.NEAREST);
            return lastNumber;
        },
        destroy(number) {
            gl.deleteFramebuffer(textures[number].target);
            gl.deleteTexture(textures[number].texture);
            delete textures[number];
        },
        upload(number, left, top, width, height, address) {
            bind(number);
            const pixels = memory.bytes(address, 4 * width * height);
            gl.texSubImage2D(gl.TEXTURE_2D, 0, left, top, width, height, gl.RGBA, gl.UNSIGNED_BYTE, pixels);
            return works();
        },
        aim(number, filling) {
            const { texture, target, width, height } = textures[number];
            gl.bindFramebuffer(gl.FRAMEBUFFER, target);
            gl.framebufferTexture2D(gl.FRAMEBUFFER, gl.COLOR_ATTACHMENT0, gl.TEXTURE_2D, texture, 0);
            gl.viewport(0, 0, width, height);
            gl.uniform2f(size, width, height);
            const [red, green, blue, alpha] = memory.bytes(filling, 4);
            if (alpha === 255) {
                gl.clearColor(red / 255, green / 255, blue / 255, 1);
                gl.clear(gl.COLOR_BUFFER_BIT);
            }
            return works();
        },
        draw(number, multiplies, vertices, count) {
            bind(number);
            gl.blendFuncSeparate(multiplies ? gl.DST_COLOR : gl.ONE, gl.ONE_MINUS_SRC_ALPHA, gl.ZERO, gl.ONE);
            gl.bufferData(gl.ARRAY_BUFFER, memory.bytes(vertices, VERTEX_BYTES * count), gl.STREAM_DRAW);
            gl.drawArrays(gl.TRIANGLES, 0, count);
            return works();
        },
        show(number) {
            const { target, width, height } = textures[number];
            if (canvas.width !== width || canvas.height !== height) {
                Object.assign(canvas, { width, height });
            }
            gl.bindFramebuffer(gl.READ_FRAMEBUFFER, target);
            gl.bindFramebuffer(gl.DRAW_FRAMEBUFFER, null);
            // A canvas has its first row at the bottom.
            gl.blitFramebuffer(0, 0, width, height, 0, height, width, 0, gl.COLOR_BUFFER_BIT, gl.NEAREST);
            if (works()) {
                show?.(canvas.transferToImageBitmap());
            }
        },
    };
}
