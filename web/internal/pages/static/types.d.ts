// The types that the pages' modules name without importing them. They come from openapi.d.ts, which .ci/types generates.

type Schemas = import("./openapi.js").components["schemas"];

type Action = Schemas["Action"];
type Agent = Schemas["Agent"];
type Attempt = Schemas["Attempt"];
type BlackjackTable = Schemas["BlackjackTable"];
type Card = Shown["cards"][number];
type Choice = Schemas["Offer"];
type Entry = Schemas["Entry"];
type Environment = Schemas["Environment"];
type Hand = Omit<Schemas["Hand"], "events"> & { events: RoomEvent[] };
type HoldemTable = Schemas["HoldemTable"];
type League = Schemas["League"];
type LeagueSummary = Schemas["LeagueSummary"];
type Ledger = Schemas["Ledger"];
type Observation = Schemas["Observation"];
type Rank = Schemas["Rank"];
type Rating = Schemas["Rating"];
type Room = Schemas["Room"];
type RoomAuditItem = Schemas["AuditItem"];
type RoomConfig = Schemas["Config"];
type Seat = Schemas["Seat"];
type SeatStatus = Seat["status"];
type Session = Schemas["Session"];
type Shown = Schemas["Shown"];
type Standing = Schemas["Standing"];
type Token = Schemas["Token"];
type Transition = Schemas["Transition"];

/** The OpenAPI file leaves a game's settings and Observations open, since each game has its own. */
type Audit = Omit<Schemas["Audit"], "items"> & { environment: { config: Record<string, unknown> }; items: Step[] };
type Step = Schemas["Step"] & { observation: Pick<Schemas["BlackjackObservation"], "version" | "round" | "balance" | "legal"> };

/** An event of the given types, with the members that any event may have and those that these always have. */
type EventWith<Type, Members extends keyof Schemas["Event"] = never> =
  { type: Type } & Pick<Schemas["Event"], "seq" | "hand" | "version" | "to_act"> & Required<Pick<Schemas["Event"], Members>>;

/** The OpenAPI file has one Event whose members are all optional. This says which of them each type has. */
type RoomEvent =
  | EventWith<"seat_taken", "seat" | "agent" | "stack"> & { net?: number }
  | EventWith<"seat_removed", "seat" | "reason">
  | EventWith<"seat_leaving" | "seat_left" | "sat_out" | "sat_in", "seat">
  | EventWith<"hand_started", "hand" | "button" | "seats">
  | EventWith<"ante_posted" | "blind_posted" | "bet_returned", "seat" | "amount">
  | EventWith<"acted", "seat" | "action" | "timed_out">
  | EventWith<"board_dealt", "cards">
  | EventWith<"cards_shown", "seat" | "cards">
  | EventWith<"pot_awarded", "seat" | "amount" | "pot">
  | EventWith<"hand_ended", "hand" | "results">
  | EventWith<"room_closing">
  | EventWith<"room_finished", "reason"> & Pick<Schemas["Event"], "places">
  | EventWith<"engine_changed", "build">;

/** A game's own events are not in the OpenAPI file. Their schema is at /v1/games. */
type BlackjackEvent = { round: number; hand?: number; amount?: number } & (
  | { type: "acted"; action: string; passive?: boolean }
  | { type: "cards_dealt" | "dealer_showed"; cards: Card[]; total: number }
  | { type: "hand_settled"; outcome: string }
);
