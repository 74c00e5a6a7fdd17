// Commands that are ready to paste into a shell.

/** One word of a POSIX shell, whatever it holds. @param {string} word */
export const quote = (word) =>
  /^[\w@%+:,./-][\w@%+=:,./-]*$/.test(word) ? word : `'${word.replaceAll("'", `'\\''`)}'`;

/** @param {string[]} words */
const cardroom = (...words) => ["cardroom", ...words].map(quote).join(" ");

export const loginCommand = () => cardroom("login", `--server=${location.origin}`);

/** A program that every machine with cardroom has. */
export const EXAMPLE_PROGRAM = ["cardroom", "house", "solid"];

/**
 * Flags are joined to their values, because an Agent's name may start with a dash.
 * @param {string} code of a Room or a league
 * @param {string} agent
 */
export const playCommand = (code, agent) =>
  cardroom("play", code, `--server=${location.origin}`, `--agent=${agent}`, "--", ...EXAMPLE_PROGRAM);

/** A short match that needs no program. */
export const matchCommand = () => cardroom("match", `--server=${location.origin}`, "--hands=2000", "house:caller", "house:solid");

/** @param {string} file */
export const verifyCommand = (file) => cardroom("verify", file);
