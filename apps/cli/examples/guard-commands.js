// Blocks the shell commands that are never wanted, and asks a person about the risky ones.
// It reads a command's text, so it guards against mistakes. The sandbox remains the boundary.

/** A program's name, then the rest of that one command up to `flag`. */
const command = (name, flag = "") =>
  new RegExp(`(?<![\\w.-])(?:${name})(?![\\w.-])[^;&|\\n]*${flag}`);
const git = (action, flag) => command(`git(?:\\s+-[Cc]\\s+\\S+)*\\s+(?:${action})`, flag);
const END = String.raw`(?=[\s;&|)]|$)`;

const BLOCKED = {
  "It deletes the root or the home folder": command(
    "rm",
    String.raw`\s["']?(?:/|(?:~|\$HOME|\$\{HOME\})["']?/?)\*?["']?${END}`,
  ),
  "It overwrites a disk": /\bmkfs\b|\bof=\/dev\/(?!null|std)/,
  "It runs a download unread": command("curl|wget", String.raw`\|\s*(?:sudo\s+)?(?:ba|z)?sh\b`),
  "It overwrites a remote's history": git("push", String.raw`\s(?:--force${END}|-[a-z]*f|\+\S)`),
};

const ASKED = {
  "Delete a whole folder?": command("rm", String.raw`\s(?:-[a-zA-Z]*[rR]|--recursive)`),
  "Throw away uncommitted work?": git(
    String.raw`reset\s+--hard|clean|restore|checkout\s+(?:--|\.)|stash\s+(?:drop|clear)`,
  ),
  "Push to a remote?": git("push"),
  "Publish a package?": command(String.raw`(?:npm|pnpm|yarn|cargo)\s+publish`),
  "Run as root?": command("sudo"),
};

const firstMatch = (rules, text) => Object.keys(rules).find((name) => rules[name].test(text));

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
