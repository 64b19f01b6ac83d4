// Takes credentials out of tools' results, before the model or the history sees them.

/** The end of a setting's name, and what stands between it and the value. */
const NAME = String.raw`(?:secret|token|passw(?:or)?d|(?:api|access|private|secret)[_-]?key(?:_base)?)`;
const IS = String.raw`["']?[ \t]{0,40}[:=][ \t]{0,40}`;

const PATTERNS = [
  /-----BEGIN [A-Z ]*PRIVATE KEY-----[^]*?(?:-----END [A-Z ]*PRIVATE KEY-----|$)/g,
  /\b(?:sk-[\w-]{20,}|[sr]k_(?:live|test)_\w{16,})/g, // OpenAI, Anthropic, Stripe
  /\b(?:gh[pousr]_|github_pat_|glpat-|npm_|xox[abprs]-)[A-Za-z0-9][A-Za-z0-9-]{9}[\w-]{10,}/g, // GitHub, GitLab, npm, Slack
  /\b(?:A[KS]IA[A-Z0-9]{16}|AIza[\w-]{35})/g, // AWS, Google
  /(?<![\w-])eyJ[\w-]{8,}\.[\w-]{8,}\.[\w-]*/g, // JSON Web Tokens
  /(?<=:\/\/[^\s:@/]{0,100}:)[^\s@/]+(?=@)/g, // a password in a URL
  /(?<=\bBearer )[\w.~+/-]{16,}=*|(?<=\bAuthorization["']?: ["']?(?:Bearer|Basic) )[\w.~+/=-]+/gi,
  // A line of a .env file. Only capitals, so that `token = getToken()` in source code stays readable.
  /(?<=(?:SECRET|TOKEN|PASSWORD|_KEY)(?:_[A-Z\d_]{1,40})?=)\S.*/g,
  // A quoted value, as in JSON or source code.
  new RegExp(String.raw`(?<=${NAME}${IS}(["']))(?:\\.|(?!\1)[^\\\n])+`, "gi"),
  // A line of a YAML or INI file, unless its value looks like code: a call, or ending in `;` or `,`.
  new RegExp(
    String.raw`(?=[^\s"'])(?<=^(?:\S{0,200}:)?[ \t-]{0,40}[\w.-]{0,100}${NAME}${IS})(?![\w.]+\()[^\s"'=].*(?<![;,{(\s])(?=[ \t]*$)`,
    "gim",
  ),
];

export default {
  hooks: {
    redact_tool_result: ({ text }) => ({
      text: PATTERNS.reduce((clean, pattern) => clean.replace(pattern, "[redacted]"), text),
    }),
  },
};
