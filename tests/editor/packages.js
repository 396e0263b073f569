// Loads the npm packages, which editor.mk installs under build/ to keep the source tree clean.
import { createRequire } from 'node:module';

export const requirePackage = createRequire(new URL('../../build/node/', import.meta.url));
