import { readFileSync } from 'node:fs';
import { describeModel } from './describe-model.js';

console.log(await describeModel(readFileSync(`public/${process.argv[2]}`)));
