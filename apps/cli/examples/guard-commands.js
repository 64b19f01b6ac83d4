// Blocks the shell commands that are never wanted, and asks a person about the risky ones.
// It reads a command's text, so it guards against mistakes. The sandbox remains the boundary.

/** A program's name, then the rest of that one command up to `flag`. */
const command = (name, flag = "") =>
  new RegExp(`(?<![\\w.-])(?:${name})(?![\\w.-])[^;&|\\n]*${flag}`);
const GIT_OPTIONS = String.raw`(?:\s+(?:-[Cc]|--git-dir|--work-tree)\s+[^\s-]\S*|\s+-\S+)*`;
const git = (action, flag) => command(`git${GIT_OPTIONS}\\s+(?:${action})`, flag);
const either = (...rules) => new RegExp(rules.map(({ source }) => source).join("|"));
const SHELL = String.raw`(?:ba|da|z)?sh`;
const END = String.raw`(?=[\s;&|)]|$)`;

const BLOCKED = {
  "It deletes the root or the home folder": command(
    "rm",
    String.raw`\s["']?(?:/|(?:~|\$HOME|\$\{HOME\})["']?/?)\*?["']?${END}`,
  ),
  "It overwrites a disk": /\bmkfs\b|\bof=\/dev\/(?!null|std)/,
  "It runs a download unread": either(
    command("curl|wget", String.raw`\|\s*(?:(?:sudo|env|-\S+)\s+)*(?:\S*/)?${SHELL}\b`),
    command(String.raw`(?:${SHELL}|eval|source)(?:\s+-\S+)*\s+["']?[$<]\(\s*(?:curl|wget)`),
  ),
  "It overwrites a remote's history": git("push", String.raw`\s(?:--force(?!-)|-[a-z]*f|\+\S)`),
};

const ASKED = {
  "Delete a whole folder?": command("rm", String.raw`\s(?:-[a-zA-Z]*[rR]|--recursive)`),
  "Throw away uncommitted work?": either(
    git(String.raw`clean|restore|stash\s+(?:drop|clear)`),
    git("reset", String.raw`\s--hard`),
    git("checkout", String.raw`\s(?:\.|(?:--|-f|--force)${END})`),
  ),
  "Push to a remote?": git("push"),
  "Publish a package?": command("npm|pnpm|yarn|cargo", String.raw`\spublish(?![\w.:-])`),
  "Run as root?": command("sudo"),
};

/** Quoted text may be one argument, as in `git -C "my dir"`, or a script, as in `sh -c "a; b"`. */
function firstMatch(rules, text) {
  const asWords = text.replace(/"[^"]*"|'[^']*'/g, (quoted) => quoted.replace(/[\s;&|]/g, "_"));
  return Object.keys(rules).find((name) => rules[name].test(text) || rules[name].test(asWords));
}

export default {
  hooks: {
    before_tool_call({ toolName, params }) {
      if (toolName !== "exec") return;
      const text = params.command.replaceAll("\\\n", " ");
      const blockReason = firstMatch(BLOCKED, text);
      if (blockReason) return { block: true, blockReason };
      const title = firstMatch(ASKED, text);
      if (title) return { requireApproval: { title } };
    },
  },
};
