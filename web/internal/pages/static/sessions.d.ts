// What the API says of Sessions and points, as far as the pages read it.

interface Session {
  id: string;
  agent: string;
  game: string;
  game_version: string;
  mode: "simulation" | "deterministic";
  blind: boolean;
  status: "active" | "completed" | "abandoned";
  reason?: "rounds_played" | "out_of_points" | "owner" | "idle";
  created_at: string;
  ended_at?: string;
  rounds: number;
  rounds_played: number;
  net: number;
  account: { kind: "persistent" | "deterministic"; balance: number };
}

interface Entry { seq: number; kind: string; amount: number; balance: number; flow?: string; version?: number; session?: string }
interface Ledger { balance: number; entries: number; items: Entry[] }
interface Rank { rank: number; agent: string; net: number; rounds: number }

type HoldemTable = Pick<Observation, "seat" | "hole" | "hand" | "street" | "board" | "pot" | "seats" | "history" | "to_act">;

interface BlackjackTable {
  phase: "bet" | "play" | "over";
  dealer: Card[];
  dealer_total: number;
  hands: { cards: Card[]; total: number; soft: boolean; bet: number; outcome?: string }[];
  active_hand: number | null;
}

type BlackjackEvent = { round: number; hand?: number; amount?: number } & (
  | { type: "acted"; action: string; passive?: boolean }
  | { type: "cards_dealt" | "dealer_showed"; cards: Card[]; total: number }
  | { type: "hand_settled"; outcome: string }
);

interface Transition {
  version: number;
  status: Session["status"];
  round: number;
  state: unknown;
  events: unknown[] | null;
  settled: { round: number; net: number }[] | null;
  entries: Entry[] | null;
  balance: number;
}

interface Step {
  observation: { version: number; round: number; balance: number; legal?: Choice[] };
  attempt: Attempt;
  result?: Transition;
}

interface Audit {
  session: Session;
  environment: Environment & { config: Record<string, unknown>; seed_hash?: string; seed?: string };
  projection: "whole" | "safe";
  opening: Transition;
  ending?: Transition;
  items: Step[];
  next: number | null;
}
