export { runShard as default } from '../../population/shard.js';
