export { wrapContext } from './wrap-context.ts';
