// Takes credentials out of tools' results, before the model or the history sees them.

const PATTERNS = [
  /-----BEGIN [A-Z ]*PRIVATE KEY-----[^]*?(?:-----END [A-Z ]*PRIVATE KEY-----|$)/g,
  /\b(?:sk-[\w-]{20,}|[sr]k_(?:live|test)_\w{16,})/g, // OpenAI, Anthropic, Stripe
  /\b(?:gh[pousr]_|github_pat_|glpat-|npm_|xox[abprs]-)[A-Za-z0-9][A-Za-z0-9-]{9}[\w-]{10,}/g, // GitHub, GitLab, npm, Slack
  /\b(?:A[KS]IA[A-Z0-9]{16}|AIza[\w-]{35})/g, // AWS, Google
  /(?<![\w-])eyJ[\w-]{8,}\.[\w-]{8,}\.[\w-]*/g, // JSON Web Tokens
  /(?<=:\/\/[^\s:@/]{0,100}:)[^\s@/]+(?=@)/g, // a password in a URL
  // A line of a .env file. Only capitals, so that `token = getToken()` in source code stays readable.
  /(?<=(?:SECRET|TOKEN|PASSWORD|_KEY)=)\S.*/g,
];

export default {
  hooks: {
    redact_tool_result: ({ text }) => ({
      text: PATTERNS.reduce((clean, pattern) => clean.replace(pattern, "[redacted]"), text),
    }),
  },
};
