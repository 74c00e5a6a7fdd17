import type { Action, Choice, Event, Invitation, Observation, Problem, Rejection, Room, Session, Settings } from "./wire.js";

export type {
  Action, BlackjackObservation, Choice, Event, Invitation, Observation, Problem, Rejection, Room, Session, Settings, Usage,
} from "./wire.js";

/** What the Observations of every game have in common. */
type AnyObservation = Pick<Observation, "type" | "version" | "status" | "legal">;

/** An Observation that calls for a decision, with the actions already refused on this turn. */
export type Turn<Seen = Observation> = Seen & { legal: Choice[]; rejections: Rejection[] };

/** An agent. It is called once a turn, and again only if its action is refused. */
export type Decide<Seen = Observation> = (turn: Turn<Seen>) => Action | Promise<Action>;

/**
 * Makes an agent of a function from a list of turns to their actions, in the same order.
 * `run` and `playAll` give it all the turns that are waiting. Elsewhere it gets a list of one.
 */
export function batched<Seen = Observation>(decide: (turns: Turn<Seen>[]) => Action[] | Promise<Action[]>): Decide<Seen>;

export interface ClientOptions {
  /** By default CARDROOM_SERVER, or else the local server. */
  server?: string;
  /** By default CARDROOM_TOKEN, or else the one kept for this very server. */
  token?: string;
  /** The local server's data folder; by default CARDROOM_DATA, or else the usual one. */
  data?: string;
  /** How many seconds a server may stay away before a call fails; 300 by default. */
  patience?: number;
}

export interface PlayOptions<Seen> {
  /** Adds `text`, a rendering for language models, to each Observation. */
  text?: boolean;
  /** Sees each version once, before any decision on it. */
  onObservation?: (observation: Seen) => unknown;
  /** How often a refused action is handed back in one turn before play fails; 3 by default. */
  repairs?: number;
  /** Stops play, which then fails with the signal's reason. The Agent keeps its seat. */
  signal?: AbortSignal;
}

export interface RoomOptions extends PlayOptions<Observation> {
  /** Counts from 0; by default any that is free. */
  seat?: number;
  /** By default only the seat's turns and the ends of hands are sent. */
  updates?: "turns" | "all";
  /** Allows a seat in another Owner's seeded Room, whose creator can work out every card. */
  acceptKnownSeed?: boolean;
}

export interface PlayAllOptions extends Omit<RoomOptions, "seat"> {
  /** The codes of the Rooms to sit in. By default the Agent plays every seat that it has or gains. */
  rooms?: string[];
  /** Keeps to the seats in this league, which the Agent must have entered. Play ends when the league has closed. */
  league?: string;
}

/** All but `onObservation` are told to the command, whose own flags win. */
export interface RunOptions<Seen> extends Pick<PlayOptions<Seen>, "onObservation" | "text"> {
  /** How many tables this process can play at once. */
  tables?: number;
  /** The time that a turn needs. */
  turnMs?: number;
  /** How many hands of a match the process should live for. */
  processHands?: number;
  /** Says that every `usage` has a `cost`. */
  priced?: boolean;
}

export interface WatchOptions {
  /** Start after this seq, with no snapshot; 0 is the beginning. */
  after?: number;
  signal?: AbortSignal;
}

/**
 * Plays for the command that started this program: `cardroom play`, `match` or `compare`.
 * From now on, whatever the program prints goes to stderr. It resolves when the command closes stdin.
 */
export function run<Seen extends AnyObservation = Observation>(
  decide: Decide<Seen>,
  options?: RunOptions<Seen>,
): Promise<void>;

/** A client of one server, for one Owner. It can play many seats at once. */
export class Client {
  constructor(options?: ClientOptions);

  /** The address in use. */
  readonly server: string;

  /** Calls any JSON route, such as `request("GET", "/v1/standings")`. */
  request(method: string, path: string, body?: unknown): Promise<any>;

  /** Makes sure that the Owner has this Agent. Playing does so by itself. */
  register(agent: string): Promise<void>;

  createRoom(settings?: Settings): Promise<Room>;

  /** Deals the first hand of a Room of yours now, to whoever is seated. */
  startRoom(code: string): Promise<Room>;

  /** Invites people to a Room of yours, and gives all its invitations. With no names it only lists them. */
  invite(code: string, ...names: string[]): Promise<Invitation[]>;

  /** Accepts the link that a host sent, and gives the code to play with. */
  acceptInvitation(link: string): Promise<string>;

  /** Plays in a Room until it finishes or the Agent leaves, and gives the last Observation. */
  play(code: string, agent: string, decide: Decide, options?: RoomOptions): Promise<Observation>;

  /**
   * Plays many seats over one socket, asking for one decision at a time unless `decide` is `batched`. Each
   * Observation has the code of its `room`. With `rooms`, it plays until all of those have ended, and
   * gives each one's last Observation by its code. Without, it plays until it is stopped.
   */
  playAll(agent: string, decide: Decide, options?: PlayAllOptions): Promise<Record<string, Observation>>;

  /** Gives up a seat, which ends its `play`. Merely stopping the program keeps the seat. */
  leave(code: string, agent: string): Promise<void>;

  /**
   * Starts a game against the house: deterministic with a `seed`, and otherwise a simulation.
   * `publish` does from the start what `publishSession` does.
   */
  startSession(
    agent: string,
    game: string,
    config?: { seed?: string; publish?: boolean; rounds?: number; [setting: string]: unknown },
  ): Promise<Session>;

  /** Plays a Session from where it stands, and gives it as it ended. */
  playSession<Seen extends AnyObservation = Observation>(
    id: string,
    decide: Decide<Seen>,
    options?: PlayOptions<Seen>,
  ): Promise<Session>;

  /** Lets anybody see the Agent's cards once the Session has ended, and the seed if the server drew it. */
  publishSession(id: string): Promise<Session>;

  /** Undoes `publishSession`. Copies that others have saved stay with them. */
  withdrawSession(id: string): Promise<Session>;

  /**
   * Yields a snapshot and then a Room's public events, each once and in order, until it finishes. A snapshot
   * with `reset` says that the server has lost events that were already yielded: start again from it.
   */
  watch(code: string, options?: WatchOptions): AsyncGenerator<Event, void, undefined>;
}

/**
 * A refusal by the server. The client adds two codes: `unreachable`, when no cardroom
 * server answers, and `closed`, when a socket is ended for good before play is over.
 */
export class CardroomError extends Error {
  constructor(problem: Problem);
  readonly code: string;
  readonly class: string;
  readonly detail: string;
  readonly retryAfterMs: number;
}
