export { describeField } from "../fields/describe";
export { selectorForField } from "./field";
export { selectorForNext } from "./next";
export { recordAround, selectorForRows, selectorWithout } from "./rows";
export { selectorForSet } from "./set";
