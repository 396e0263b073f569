import { requirePackage } from './packages.js';

const javascript = requirePackage('@eslint/js');
const globals = requirePackage('globals');

export default [
    javascript.configs.recommended,
    {
        rules: {
            curly: 'error',
            eqeqeq: 'error',
            'no-eval': 'error',
            'no-shadow': 'error',
            'no-var': 'error',
            'prefer-const': 'error',
            // Names from files must stay text.
            'no-restricted-properties': [
                'error',
                ...['innerHTML', 'outerHTML', 'insertAdjacentHTML'].map((property) => ({ property })),
            ],
        },
    },
    { files: ['runtime/player/web/*.js'], languageOptions: { globals: globals.node } },
    { files: ['editor/page/**', 'runtime/player/web/page/**'], languageOptions: { globals: globals.browser } },
    { files: ['packaging/textmate/**'], languageOptions: { sourceType: 'commonjs' } },
    { files: ['tests/**'], languageOptions: { globals: { ...globals.node, ...globals.browser } } },
];
