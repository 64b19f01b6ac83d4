export { gitSettingsIn } from "./git-config.ts";
export { MASK } from "./masker.ts";
export { secretsInHeader, secretsInText } from "./recognise.ts";
export { Secrets } from "./secrets.ts";
