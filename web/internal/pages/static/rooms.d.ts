// What the API says of Rooms, as far as the pages read it. /openapi.json has it all.

type Card = string;
type SeatStatus = "waiting" | "active" | "folded" | "all_in" | "sitting_out" | "out";

interface Action { type: string; to?: number; amount?: number }
interface Choice { type: string; amount?: number; min?: number; max?: number }
interface Shown { seat: number; cards: Card[] }
interface Seat { seat: number; agent: string; stack: number; bet: number; status: SeatStatus }
interface Standing { seat: number; agent: string; stack: number; net: number; status: SeatStatus }

interface RoomConfig {
  name: string;
  visibility: "listed" | "unlisted";
  seats: number;
  min_players: number;
  small_blind: number;
  big_blind: number;
  ante: number;
  stack: number;
  stacks: "reset" | "carry";
  hands: number;
  turn_ms: number;
  pace_ms: number;
  invited: string[] | null;
}

interface Environment {
  game: string;
  game_version: string;
  rules_hash: string;
  engine_build: string;
  later_builds?: string[];
  rng_version: string;
  seed_disclosure: "hidden" | "disclosed" | "caller_known";
  blind: boolean;
}

/** What a Room's public view and an Observation have in common. */
interface Play {
  version: number;
  status: string;
  hand: number;
  street: string;
  button: number;
  to_act: number | null;
  deadline?: string;
  board: Card[];
  pot: number;
  history: (Action & { street: string; seat: number; timed_out?: boolean })[];
  result?: { net: number[]; shown: Shown[] };
}

interface Room extends Play {
  code: string;
  seq: number;
  created_at: string;
  config: RoomConfig;
  environment: Environment;
  watching: number;
  seats: (Seat & { net: number; present: boolean })[];
}

interface Observation extends Play {
  type: "observation";
  seat: number;
  hole: Card[];
  legal?: Choice[];
  big_blind: number;
  seats: Seat[];
}

type RoomEvent = { seq: number; hand?: number; version?: number; to_act?: number } & (
  | { type: "seat_taken"; seat: number; agent: string; stack: number }
  | { type: "seat_leaving" | "seat_left" | "sat_out" | "sat_in"; seat: number }
  | { type: "hand_started"; hand: number; button: number; seats: Standing[] }
  | { type: "ante_posted" | "blind_posted" | "bet_returned"; seat: number; amount: number }
  | { type: "acted"; seat: number; action: Action; timed_out: boolean }
  | { type: "board_dealt"; cards: Card[] }
  | { type: "cards_shown"; seat: number; cards: Card[] }
  | { type: "pot_awarded"; seat: number; amount: number; pot: number }
  | { type: "hand_ended"; hand: number; results: { seat: number; net: number; stack: number }[] }
  | { type: "room_closing" }
  | { type: "room_finished"; reason: string }
  | { type: "engine_changed"; build: string }
);

interface Attempt {
  id: number;
  at: string;
  status: "accepted" | "rejected" | "replayed";
  error?: { code: string; class: string; detail?: string };
  repeats?: number;
  count?: number;
  action?: Action;
  expected_version?: number;
  delivered_version?: number;
  took_ms: number;
  usage?: { model?: string; input_tokens?: number; output_tokens?: number };
  idempotency_key?: string;
  request?: string;
  request_base64?: string;
}

interface RoomAuditItem { agent: string; seq: number; observation?: Observation; attempt: Attempt }
interface Hand { hand: number; started_at: string; events: RoomEvent[]; hole: Shown[] | null; audit?: RoomAuditItem[] }
interface Agent { name: string; created_at: string }

interface Token {
  id: number;
  kind: "api" | "browser" | "mcp";
  name: string;
  agent?: string;
  created_at: string;
  expires_at?: string;
  current: boolean;
}
