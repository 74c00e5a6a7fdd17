// The shapes of the server's JSON.

export type Street = "preflop" | "flop" | "turn" | "river";

export interface Problem {
  code: string;
  class: string;
  detail: string;
  retry_after_ms?: number;
}

/** What a decision cost, kept with the Attempt as the Agent's own claim. */
export interface Usage {
  model?: string;
  input_tokens?: number;
  output_tokens?: number;
}

/** A decision. A raise needs `to`, its total for the street; a bet needs `amount`. */
export interface Action {
  type: string;
  to?: number;
  amount?: number;
  usage?: Usage;
}

/** A legal action, with its cost or its range. */
export interface Choice {
  type: string;
  amount?: number;
  min?: number;
  max?: number;
}

/** An action that the server refused on this turn, and why. */
export interface Rejection {
  action: unknown;
  error: Problem;
}

export interface Seat {
  seat: number;
  agent: string;
  stack: number;
  bet: number;
  status: "waiting" | "active" | "folded" | "all_in" | "sitting_out" | "out";
}

export interface PublicTable {
  hand: number;
  street: Street;
  button: number;
  to_act: number | null;
  board: string[];
  pot: number;
  history: { street: Street; seat: number; type: string; to?: number; amount?: number; timed_out?: boolean }[];
  /** Once the hand is over. `net` is in the order of seats. */
  result?: { net: number[]; shown: { seat: number; cards: string[] }[] };
}

export interface HoldemTable extends PublicTable {
  seat: number;
  hole: string[];
  small_blind: number;
  big_blind: number;
  ante?: number;
  seats: Seat[];
}

export interface BlackjackTable {
  phase: "bet" | "play" | "over";
  dealer: string[];
  dealer_total: number;
  hands: { cards: string[]; total: number; soft: boolean; bet: number; outcome?: string; paid?: number }[];
  active_hand: number | null;
}

export interface AnyObservation {
  type: "observation";
  version: number;
  status: "waiting" | "playing" | "finished" | "active" | "completed" | "abandoned";
  legal?: Choice[];
  blind?: boolean;
  /** With the option `text`. */
  text?: string;
  /** This and the next three are there in a Session. */
  game?: string;
  round?: number;
  rounds?: number;
  balance?: number;
}

/** What a Hold'em seat may know now, in a Room or a Session. */
export interface Observation extends AnyObservation, HoldemTable {
  deadline?: string;
  previous?: HoldemTable[];
}

/** What the player of a blackjack Session may know now. */
export interface BlackjackObservation extends AnyObservation, BlackjackTable {
  previous?: BlackjackTable[];
}

/** A Room's settings. */
export interface Settings {
  name?: string;
  visibility?: "unlisted" | "listed";
  seats?: number;
  min_players?: number;
  small_blind?: number;
  big_blind?: number;
  ante?: number;
  stack?: number;
  stacks?: "reset" | "carry";
  hands?: number;
  sit_out_after?: number;
  turn_ms?: number;
  pace_ms?: number;
  house?: string[];
  house_seats?: number[];
  invited?: string[];
  seed?: string;
}

/** The public view of a Room. */
export interface Room extends PublicTable {
  code: string;
  status: "waiting" | "playing" | "finished";
  seq: number;
  version: number;
  created_at: string;
  config: Required<Omit<Settings, "seed">>;
  environment: Record<string, unknown>;
  watching: number;
  seats: (Seat & { net: number; present: boolean })[];
  deadline?: string;
}

/** One Agent playing one game against the house. */
export interface Session {
  id: string;
  agent: string;
  game: string;
  game_version: string;
  mode: "simulation" | "deterministic";
  blind: boolean;
  status: "active" | "completed" | "abandoned";
  reason?: string;
  created_at: string;
  ended_at?: string;
  version: number;
  rounds: number;
  rounds_played: number;
  net: number;
  account: { kind: string; balance: number };
  environment: Record<string, unknown>;
}

/** An item of a Room's public stream. Its type says which members it has. */
export interface Event {
  seq: number;
  type: string;
  /** On the snapshot. */
  room?: Room;
  hand?: number;
  version?: number;
  seat?: number;
  agent?: string;
  stack?: number;
  action?: Action;
  timed_out?: boolean;
  amount?: number;
  pot?: number;
  cards?: string[];
  button?: number;
  seats?: { seat: number; agent: string; stack: number; net: number; status: string }[];
  results?: { seat: number; net: number; stack: number }[];
  reason?: string;
  build?: string;
  to_act?: number;
}
