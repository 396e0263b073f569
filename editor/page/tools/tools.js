// The table of tools. Each gets a command, and with it a button and a key.
/** @import { Tool } from '../core/types.js' */
import { addCommands } from '../core/commands.js';
import { canEditScene, emit, state } from '../core/state.js';
import { guides } from '../scene/snap.js';

export const STAMP_TOOLS = ['brush', 'rectangle', 'fill', 'eraser'];
export const TILE_TOOLS = [...STAMP_TOOLS, 'terrain'];

/** @type {Map<string, Tool>} */
export const tools = new Map();

/** What cannot be edited can still be selected and looked at. */
export const currentTool = () => /** @type {Tool} */ (tools.get(canEditScene() ? state.tool : 'select'));

/** @param {string} id */
export function useTool(id) {
    state.tool = id;
    guides.fill(null);
    emit('tool');
}

/** @param {Tool} tool */
export function addTool(tool) {
    tools.set(tool.id, tool);
    addCommands({
        id: `tool-${tool.id}`,
        title: tool.title,
        menu: 'Tools',
        icon: tool.id,
        keys: [tool.key],
        enabled: () => canEditScene() || (tool.id === 'select' && state.scene !== null && !state.play),
        checked: () => currentTool() === tool,
        run: () => useTool(tool.id),
    });
}
