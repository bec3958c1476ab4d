// Vite's development server fails any module that imports a missing asset, so this import has one to itself.
export { default as dracoWasmUrl } from 'draco3dgltf/draco_decoder_gltf.wasm?url';
