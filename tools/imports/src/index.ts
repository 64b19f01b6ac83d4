export { specifiersIn } from "./specifiers.ts";
export { isUnitTest, needsGateway } from "./test-tiers.ts";
