// Git takes settings from `GIT_CONFIG_KEY_n` and `GIT_CONFIG_VALUE_n`, for each `n` below
// `GIT_CONFIG_COUNT`, and refuses to run if one of those variables is missing.
import { type Found, secretsIn, secretsInText } from "./recognise.ts";

export interface GitSetting {
  keyVariable: string;
  valueVariable: string;
  secrets: Found[];
}

export function gitSettingsIn(env: NodeJS.ProcessEnv): GitSetting[] {
  return Object.entries(env).flatMap(([keyVariable, key = ""]) => {
    if (!/^GIT_CONFIG_KEY_\d+$/.test(keyVariable)) return [];
    const valueVariable = keyVariable.replace("KEY", "VALUE");
    const setting = key.slice(key.lastIndexOf(".") + 1);
    // A signing key is the public name of a key. A setting such as `url.URL.insteadOf` has a login in its own name.
    const name = /^signingkey$/i.test(setting) ? "" : setting;
    const secrets = [...secretsInText(key), ...secretsIn(name, env[valueVariable] ?? "")];
    return { keyVariable, valueVariable, secrets };
  });
}
