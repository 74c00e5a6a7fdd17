// Commands that are ready to paste into a shell.

/** One word of a POSIX shell, whatever it holds. @param {string} word */
export const quote = (word) =>
  /^[\w@%+:,./-][\w@%+=:,./-]*$/.test(word) ? word : `'${word.replaceAll("'", `'\\''`)}'`;

/** @param {string[]} words */
const cardroom = (...words) => ["cardroom", ...words].map(quote).join(" ");

export const loginCommand = () => cardroom("login", `--server=${location.origin}`);

/**
 * Flags are joined to their values, because an Agent's name may start with a dash.
 * @param {string} code
 * @param {string} agent
 */
export const playCommand = (code, agent) =>
  cardroom("play", code, `--server=${location.origin}`, `--agent=${agent}`, "--", "python3", "agent.py");

/** @param {string} file */
export const verifyCommand = (file) => cardroom("verify", file);
