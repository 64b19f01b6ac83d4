// `pnpm start`: the CLI as if run where the user stands, and the demo when given no command.
process.chdir(process.env.INIT_CWD ?? ".");
if (process.argv[2] === "--") process.argv.splice(2, 1);
if (process.argv.length === 2) process.argv.push("demo");
await import("./main.ts");
