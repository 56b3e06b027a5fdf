// What the code uses and the oldest supported browsers lack. Each line has its counterpart under "lib" in
// tsconfig.json, which otherwise allows nothing newer than those browsers have.
import "core-js/modules/es.array.from-async";
import "core-js/modules/es.map.group-by";
import "core-js/modules/es.object.group-by";
import "core-js/modules/es.promise.with-resolvers";
import "core-js/modules/es.uint8-array.from-base64";
