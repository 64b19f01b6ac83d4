import { expect, test } from "vitest";
import { Secrets } from "./secrets.ts";

const RANDOM = "q7Zk2mXv9Lp4Rt8Wb3Nc";

function knowing(env) {
  const secrets = new Secrets();
  secrets.addEnvironment(env);
  return secrets;
}

test.each([
  ...[
    "MY_API_KEY",
    "GITHUB_PAT",
    "MYSQL_PWD",
    "SMTP_PASS",
    "SSH_PASSPHRASE",
    "PGPASSWORD",
    "SSHPASS",
    "REDISCLI_AUTH",
    "npm_config__authToken",
    "STRIPE_KEY_2",
    "SECRET_KEY_BASE",
  ].map((name) => [name, "%", "heron-lake"]),
  ["DB_PASSWORD", "%", "12345678"],
  ["DB_PASS", "%", "hunter2"],
  ["AWS_SECRET_ACCESS_KEY", "%", `/${RANDOM}/x`],
  ["KEYDATA", "%", RANDOM],
  ["SLACK_WEBHOOK_URL", "%", `https://hooks.example/services/${RANDOM}`],
  ["DATABASE_URL", "postgres://app:%@db/app", "heron-lake"],
  ["REDIS_URL", "redis://:%@cache", "abc"],
  ["DEV_DB", "postgres://postgres:%@localhost/postgres", "postgres"],
  ["SENTRY_DSN", "https://%@sentry.example/1", RANDOM],
  ["FEED", "https://feed.example/?page=2&access_token=%&x=1", "heron-lake"],
  ["SQL", "Server=db;Uid=app;Pwd=%;", "heron-lake"],
  ["JAVA_OPTS", "-Xmx1g -Ddb.password=% -ea", "heron-lake"],
  ["OTEL_EXPORTER_OTLP_HEADERS", "Authorization=Bearer %", "heron-lake"],
  ["SERVICES", '{"db":{"user":"app","password":"%"}}', "heron lake"],
  ["COSMOS_PRIMARY_KEY", "%", RANDOM],
  ["SUDO_COMMAND", "/usr/bin/deploy --token=%", "heron-lake"],
  ["HEADERS", "X-Api-Key: %", "heron-lake"],
  ["GH", "%", `ghp_${RANDOM}`],
])("%s=%s holds a secret", (name, shape, secret) => {
  const value = shape.replace("%", secret);
  const secrets = knowing({ [name]: value });
  expect([...secrets.variables]).toEqual([name]);
  expect(secrets.mask(`<${value}>`)).toBe(`<${shape.replace("%", "[redacted]")}>`);
});

test("ordinary variables are no secrets, whatever words their names hold", () => {
  const env = {
    KEYBOARD: "us-international",
    MONKEY: "capuchin-brown",
    SSH_AUTH_SOCK: "/tmp/ssh-q7Zk2mXv9Lp4Rt8Wb3Nc/agent.1",
    PWD: "/nowhere/project",
    OLDPWD: "/nowhere/before",
    SSH_KEY: "~/.ssh/id_ed25519",
    PASSWORD_STORE_DIR: "/nowhere/store",
    TOKEN_URL: "https://login.example/oauth/token",
    TOKENIZERS_PARALLELISM: "false",
    MAX_THINKING_TOKENS: "10000000",
    KEYCLOAK_REALM: "customers",
    GIT_AUTHOR_NAME: "Ada Lovelace",
    GIT_ASKPASS: "ssh-askpass",
    AUTH_AUDIENCE: "customers",
    GIT_CONFIG_KEY_0: "safe.directory",
    DATABASE_URL: "postgres://app@db:5432/app",
    REMOTE: "ssh://git@example.com:22/a.git",
    LS_COLORS: "di=01;34:*.key=01;35:*.pass=38;5;1:",
    FZF_DEFAULT_OPTS: "--expect-key=ctrl-alt-a",
    CI_COMMIT_TITLE: "auth: implement the login page",
    CI_COMMIT_BRANCH: "feature/sk-1234-add-the-login-page",
    JAVA_TOOL_OPTIONS: "-Xmx1g -Djavax.net.ssl.trustStorePassword=changeit",
    GOOGLE_APPLICATION_CREDENTIALS: "config/service-account.json",
    JIRA_ISSUE_KEY: "SHOP-1234",
    BUILDKITE_STEP_KEY: "unit-tests",
    PRIMARY_KEY: "customer_id",
    TOKEN_ISSUER: "https://login.example",
    AZURE_KEY_VAULT: "shop-production",
    GIT_SSH_COMMAND: "ssh -o StrictHostKeyChecking=accept-new -o HostKeyAlgorithms=+ssh-rsa",
    GITHUB_SHA: "4b885e4a1fee412a6783f7281a12c94e27910000",
  };
  const secrets = knowing(env);
  expect([...secrets.variables]).toEqual([]);
  expect(secrets.maskAll(env)).toEqual(env);
});

test("a secret is masked in JSON, in a URL and line by line, and a placeholder is left alone", () => {
  const key = `-----BEGIN PRIVATE KEY-----\n${RANDOM}\n-----END PRIVATE KEY-----`;
  const secrets = knowing({
    A_TOKEN: 'her"on/lake',
    B_TOKEN: 'her"on/lake-longer',
    DB: "mysql://app:p%40ss-word@db",
    SIGNER: key,
    POSTGRES_PASSWORD: "postgres",
  });
  const spellings = ['her\\"on/lake', "her%22on%2Flake", 'her"on/lake-longer', "p@ss-word"];
  expect(secrets.maskAll(spellings)).toEqual(spellings.map(() => "[redacted]"));
  expect(secrets.mask(key.replaceAll("\n", "\r\n"))).not.toContain(RANDOM);
  expect(secrets.mask("Start postgres first")).toBe("Start postgres first");
});

test.each([
  [{ MYSQL_PASSWORD: "wordpress", MYSQL_USER: "wordpress" }, "wordpress"],
  [{ PGPASSWORD: "shop_dev", PGDATABASE: "shop_dev" }, "shop_dev"],
  [{ KEYCLOAK_ADMIN_PASSWORD: "keycloak" }, "keycloak"],
  [{ DB_PASSWORD: "bookshop", PWD: "/nowhere/bookshop/api" }, "bookshop"],
  [{ DATABASE_URL: "mysql://root:bookshop@db:3306/bookshop" }, "bookshop"],
  [{ OPENAI_API_KEY: "not-needed" }, "not-needed"],
  [{ SECRET_KEY: "secret_key" }, "secret_key"],
  [{ API_KEY: "your-api-key" }, "your-api-key"],
])("with %o, the word %s is left alone, though its variable is withheld", (env, word) => {
  const secrets = knowing(env);
  expect(secrets.mask(`Edit src/${word}/main.ts`)).toBe(`Edit src/${word}/main.ts`);
  expect([...secrets.variables]).toEqual(Object.keys(env).slice(0, 1));
});

test("a password that is a public name is still masked beside its variable", () => {
  const secrets = knowing({ DB_PASSWORD: "wordpress", DB_USER: "wordpress" });
  expect(secrets.mask("DB_USER=wordpress DB_PASSWORD=wordpress")).toBe(
    "DB_USER=wordpress DB_PASSWORD=[redacted]",
  );
});

test("a structured answer is still JSON when a password is a number", () => {
  const secrets = knowing({ DB_PASSWORD: "12345678" });
  expect(secrets.maskJson('{"id": 9123456789, "pin": 12345678, "note": "\\"12345678"}')).toBe(
    '{"id": 9123456789, "pin": "[redacted]", "note": "\\"[redacted]"}',
  );
});

test("Codex's config gives its credentials, and none of its ordinary settings", () => {
  const secrets = knowing({ CORP: "from-variable" });
  const ordinary = [
    "CORP",
    "2025-04-01-preview",
    "platform-team",
    "production-eu",
    "ephemeral",
    "gpt-5-codex-mini",
  ];
  secrets.addUserConfig({
    cli_auth_credentials_store: "ephemeral",
    model_providers: {
      corp: {
        env_key: "CORP",
        experimental_bearer_token: "from-provider",
        http_headers: {
          "X-Gate": "from-header-12",
          "X-Team": "platform-team",
          "X-Model": "gpt-5-codex-mini",
        },
        query_params: { "api-version": "2025-04-01-preview" },
      },
    },
    mcp_servers: {
      docs: {
        args: ["--api-key", "from-arguments"],
        env: { DOCS_TOKEN: "from-its-env", REGION: "production-eu" },
      },
    },
  });
  const hidden = ["variable", "provider", "header-12", "arguments", "its-env"];
  expect(hidden.map((each) => secrets.mask(`from-${each}`))).toEqual(
    hidden.map(() => "[redacted]"),
  );
  expect([secrets.maskAll(ordinary), [...secrets.variables]]).toEqual([ordinary, ["CORP"]]);
});

test("a parsed frame has its secrets, its credentials and its secret tables masked, and nothing else", () => {
  const frame = (secret, hidden) => ({
    id: 7,
    items: [{ text: `It is ${secret}`, [secret]: null }],
    apiKey: hidden,
    authorization: { scheme: "none" },
    config: { "mcp_servers.docs": { args: [hidden], required: true }, model: "gpt" },
  });
  const json = JSON.stringify(frame(RANDOM, "unknown")).replace("q7", "\\u00717");
  expect(knowing({ A_KEY: RANDOM }).parseMasked(json)).toEqual(frame("[redacted]", "[redacted]"));
});
