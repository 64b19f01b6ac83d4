/**
 * Codex would send even its loopback calls, such as hooks with their token, to a proxy. That may be
 * the system's own on macOS and Windows, which no variable shows, so loopback is always exempted.
 */
export function withDirectLoopback(env: NodeJS.ProcessEnv): NodeJS.ProcessEnv {
  const listed = Object.entries(env).flatMap(([name, list]) =>
    /^no_proxy$/i.test(name) && list ? list.split(",") : [],
  );
  const hosts = listed.includes("*")
    ? "*"
    : [...new Set([...listed, "127.0.0.1", "localhost"])].join();
  return { ...env, NO_PROXY: hosts, no_proxy: hosts };
}
