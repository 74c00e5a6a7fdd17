// A table as its public events tell it: the browser's counterpart of observation.View.

/**
 * @typedef {object} SeatFacts
 * @property {number} net over all finished hands
 * @property {number} paid into this hand's pot
 * @property {number} won of this hand's pots
 * @property {Card[]} shown
 * @property {number} [place] in a tournament, once it is out
 * @property {Action & {timed_out?: boolean}} [last] its latest action on this street
 * @typedef {Seat & SeatFacts} SeatState
 */

/** @param {Omit<Seat, "bet"> & Partial<SeatState>} seat @returns {SeatState} */
const newSeat = (seat) => ({ bet: 0, net: 0, paid: 0, won: 0, shown: [], ...seat });

/** @param {Seat} seat */
export const inHand = (seat) => seat.status === "active" || seat.status === "all_in";

export class TableState {
  seq = 0;
  version = 0;
  hand = 0;
  button = -1;
  pot = 0;
  over = false;
  finished = false;
  /** @type {number | null} */
  toAct = null;
  /** @type {Card[]} */
  board = [];
  /** @type {Map<number, SeatState>} */
  seats = new Map();
  /** Of a finished tournament. @type {NonNullable<Room["places"]>} */
  places = [];
  /** The net of each player who has left and not come back, by name. @type {Map<string, number>} */
  departed = new Map();
  /** The chips of each pot that has been awarded. @type {number[]} */
  #awarded = [];

  /** @param {Pick<RoomConfig, "big_blind" | "stacks">} config */
  constructor(config) {
    this.config = config;
  }

  /**
   * A view does not say who paid what, so this state shows one pot until the next hand.
   * @param {Partial<Room> | HoldemTable & Partial<Omit<Room, "seats">>} view
   */
  static of({
    config,
    seq = 0,
    version = 0,
    hand = 0,
    button = -1,
    pot = 0,
    to_act = null,
    board = [],
    seats = [],
    ...view
  }) {
    const state = new TableState(config ?? { big_blind: 0, stacks: "reset" });
    Object.assign(state, { seq, version, hand, button, pot, toAct: to_act, board: [...board] });
    state.over = hand > 0 && to_act === null;
    state.finished = view.status === "finished";
    state.places = view.places ?? [];
    state.departed = new Map(view.departed?.map(({ agent, net }) => [agent, net]));
    for (const seat of seats) {
      state.seats.set(
        seat.seat,
        newSeat({ ...seat, shown: view.result?.shown.find((s) => s.seat === seat.seat)?.cards ?? [] }),
      );
    }
    return state;
  }

  /** @param {RoomEvent} event */
  apply(event) {
    this.seq = event.seq;
    this.version = event.version ?? this.version;
    if (event.hand) this.toAct = event.to_act ?? null;
    switch (event.type) {
      case "hand_started":
        Object.assign(this, { hand: event.hand, button: event.button, pot: 0, over: false, board: [] });
        this.seats = new Map(event.seats.map((seat) => [seat.seat, newSeat(seat)]));
        this.#awarded = [];
        break;
      case "board_dealt":
        this.board.push(...event.cards);
        this.#sweep();
        break;
      case "hand_ended":
        this.#end(event.results);
        break;
      case "room_finished":
        this.finished = true;
        this.places = event.places ?? [];
        break;
      case "seat_taken":
        this.departed.delete(event.agent);
        this.seats.set(
          event.seat,
          newSeat({ seat: event.seat, agent: event.agent, stack: event.stack, net: event.net ?? 0, status: "waiting" }),
        );
        break;
      default: {
        const seat = "seat" in event && this.seats.get(event.seat);
        if (seat) this.#applyTo(seat, event);
      }
    }
  }

  /** @param {SeatState} seat @param {RoomEvent} event */
  #applyTo(seat, event) {
    switch (event.type) {
      case "seat_left":
        this.seats.delete(seat.seat);
        if (this.hand > 0) this.departed.set(seat.agent, seat.net);
        break;
      case "sat_out":
        if (seat.status !== "out") seat.status = "sitting_out";
        break;
      case "sat_in":
        if (seat.status === "sitting_out") seat.status = "waiting";
        break;
      case "ante_posted":
        this.#put(seat, event.amount);
        seat.bet = 0;
        break;
      case "blind_posted":
        this.#put(seat, event.amount);
        break;
      case "bet_returned":
        this.#put(seat, -event.amount);
        break;
      case "acted":
        this.#act(seat, event.action, event.timed_out);
        break;
      case "cards_shown":
        seat.shown = event.cards;
        break;
      case "pot_awarded":
        seat.stack += event.amount;
        seat.won += event.amount;
        this.#awarded[event.pot] = (this.#awarded[event.pot] ?? 0) + event.amount;
        this.#sweep();
    }
  }

  /** @param {SeatState} seat @param {Action} action @param {boolean} timedOut */
  #act(seat, action, timedOut) {
    const opens = action.type === "raise" && this.highestBet() === 0;
    seat.last = { ...action, type: opens ? "bet" : action.type, timed_out: timedOut };
    if (action.type === "fold") seat.status = "folded";
    if (action.type === "call") this.#put(seat, action.amount ?? 0);
    if (action.type === "raise") this.#put(seat, (action.to ?? 0) - seat.bet);
  }

  /** @param {SeatState} seat @param {number} chips */
  #put(seat, chips) {
    seat.stack -= chips;
    seat.bet += chips;
    seat.paid += chips;
    this.pot += chips;
    if (inHand(seat)) seat.status = seat.stack === 0 ? "all_in" : "active";
  }

  #sweep() {
    for (const seat of this.seats.values()) Object.assign(seat, { bet: 0, last: undefined });
  }

  /** @param {{seat: number, net: number, stack: number}[]} results */
  #end(results) {
    this.over = true;
    for (const result of results) {
      const seat = this.seats.get(result.seat);
      if (!seat) continue;
      seat.stack = result.stack;
      seat.net += result.net;
      if (result.stack === 0 && this.config.stacks !== "reset") seat.status = "out";
    }
  }

  get status() {
    const players = [...this.seats.values()].filter((seat) => seat.status !== "sitting_out" && seat.status !== "out");
    if (this.finished) return "finished";
    return this.hand === 0 || (this.toAct === null && players.length < 2) ? "waiting" : "playing";
  }

  highestBet() {
    return Math.max(0, ...[...this.seats.values()].map((seat) => seat.bet));
  }

  /** The main pot and any side pots, without the bets that are still in front of the seats. */
  pots() {
    if (this.over && this.#awarded.length > 0) return this.#awarded;
    const seats = [...this.seats.values()];
    const middle = this.pot - seats.reduce((sum, seat) => sum + seat.bet, 0);
    if (seats.reduce((sum, seat) => sum + seat.paid, 0) !== this.pot) return [middle];
    const caps = seats.filter((seat) => seat.status === "all_in" && seat.bet === 0).map((seat) => seat.paid);
    const upTo = [...caps.sort((a, b) => a - b), Infinity].map((cap) =>
      seats.reduce((sum, seat) => sum + Math.min(cap, seat.paid - seat.bet), 0),
    );
    return upTo.map((chips, i) => chips - (upTo[i - 1] ?? 0)).filter((chips) => chips > 0);
  }
}
