// Written from openapi/openapi.json by `./run spec`. Do not edit it.

import type { ActionName, GameId, RulesChanges, Table, TableEvent, Unlisted } from "./index.js";

/** One of an option's choices, as players are told of it. */
export interface OptionValue {
  /** The value. A number is written in digits. */
  value: string;
  /** A short name for it. Plain text. */
  label: string;
  /** What it means, in a plain sentence. It may be empty. */
  help: string;
}

/** The range and default of an option that is a whole number. */
export interface IntegerOption {
  /** The least value. */
  min: number;
  /** The greatest value. */
  max: number;
  /** The only values, if not all between are allowed. */
  choices?: number[];
  /** The default. If absent, so is the option, as its description says. */
  default?: number;
}

/** The default of an option that is true or false. */
export interface BooleanOption {
  /** The default. If absent, so is the option, as its description says. */
  default?: boolean;
}

/** The choices and default of an option that is text. */
export interface StringOption {
  /** The default, which is empty if there is none. */
  default: string;
  /** The values allowed, unless it is free text. */
  choices?: string[];
  /** For free text, the most characters. */
  max_length?: number;
}

/** An option that is a list. A change replaces it whole. */
export interface ArrayOption {
  /** What each entry is. */
  item: Option;
  /** The fewest entries. */
  min_items?: number;
  /** The most entries. */
  max_items?: number;
  /** The default, written as JSON. If absent, so is the option. */
  default_json?: string;
}

/** An option that is a group of fields. */
export interface ObjectOption {
  /** The fields. */
  options: Option[];
}

/** A house rule or a setting, with what it takes to draw a form for it. */
export interface Option {
  /** Its field in `rules` or `settings`, or in the option that holds it. */
  name: string;
  /** What it does, for developers. Names and values are in backticks. */
  description: string;
  /** A short name for players. Plain text. */
  label: string;
  /** What it does, in a plain sentence for players. */
  help: string;
  /**
   * Its JSON type, `integer`, `boolean`, `string`, `array` or `object`, which is also the property with
   * its details.
   */
  type: "integer" | "boolean" | "string" | "array" | "object";
  /** True if the option that holds it must have it. */
  required?: boolean;
  /** Its choices, if it has some. */
  values?: OptionValue[];
  /** Present for a whole number. */
  integer?: IntegerOption;
  /** Present for true or false. */
  boolean?: BooleanOption;
  /** Present for text. */
  string?: StringOption;
  /** Present for a list. */
  array?: ArrayOption;
  /** Present for a group of fields. */
  object?: ObjectOption;
}

/** A game that this server referees. */
export interface Game {
  /**
   * What to send as a table's `game`. `fuck_the_dealer`: Fuck the Dealer. `good_bad_ugly`: The Good, the
   * Bad and the Ugly. `good_bad_ugly_stud`: The Good, the Bad and the Ugly stud. `kings_cup`: Kings Cup.
   * `texas_holdem`: Texas hold'em. `president`: President. `cheat`: Cheat. `hearts`: Hearts.
   */
  id: GameId;
  /** Its name. */
  title: string;
  /** A name that app stores accept. */
  store_title: string;
  /** The fewest players, under the default rules. */
  min_players: number;
  /** The most players, under the default rules. */
  max_players: number;
  /** The rules in brief. */
  summary: string;
  /** Which of a seat's `drinks`, `chips` and `points` the game keeps. Show only those. */
  scores: ("drinks" | "chips" | "points")[];
  /** Its house rules. */
  options: Option[];
}

/** Every game, and the settings that they share. */
export interface GameList {
  /** The games. */
  games: Game[];
  /** A table's settings, whatever its game. */
  settings: Option[];
}

/** What is wrong with one field. */
export interface FieldError {
  /** Its path, such as `players[1].name`, or the name of a parameter or header. */
  field: string;
  /** What to send instead. */
  detail: string;
}

/** One field of an action's body, and what it may hold. */
export interface Input {
  /** Its name in the body. */
  field: string;
  /**
   * What to send. Skip an action that has a kind you do not know. `choice`: one of `choices`. `seat`:
   * one of `seats`. `number`: a whole number from `min` to `max`. `text`: a line of up to `max`
   * characters. `split`: a list of `{to, amount}`, each to one of `seats`, adding up to `total`.
   * `cards`: a list of `min` to `max` cards from `choices`.
   */
  kind: "choice" | "seat" | "number" | "text" | "split" | "cards";
  /** For a `choice`: the values allowed. For `cards`: those to choose from, with each copy. */
  choices?: string[];
  /** For a `seat` or a `split`: the seats allowed. */
  seats?: number[];
  /** For a `number`: the least. For `cards`: the fewest. */
  min?: number;
  /** For a `number`: the greatest. For a `text` or `cards`: the most characters or cards. */
  max?: number;
  /** For a `split`: what the amounts add up to. */
  total?: number;
  /** For a `text`: a few ready answers. For `cards`: some sets, with spaces between. */
  suggestions?: string[];
  /** For `cards`: whether they must all be of one `rank`, or of one `suit`. */
  same?: "rank" | "suit";
}

/** A usual answer to an action, ready to show and to send. */
export interface Button {
  /** What to show. Plain text, in the table's language. */
  label: string;
  /** What to send to `say`. At most 40 bytes. */
  text: string;
}

/** Something that may be sent now, with what it takes to build the request. */
export interface Action {
  /**
   * The last part of the path to POST to. `abandon`: abandon the round. `bet`: open the betting. `call`:
   * call the bet. `challenge`: challenge the last claim. `check`: check to the next player. `deal`: deal
   * what comes next. `flip`: turn the next card. `fold`: fold the hand. `give`: give the drinks that a
   * seat owes. `give_back`: give back cards for a tribute. `guess`: make a guess. `make_standing_rule`:
   * make a rule for the rest of the round. `pass`: pass a card that a seat owes. `pass_cards`: pass
   * three cards. `pass_turn`: pass the turn. `play`: play cards, or play cards face down.
   * `put_thumb_down`: start the thumb master's race. `raise`: raise the bet. `say`: make a move in
   * words. `start`: start a round. `tap`: tap in a race. `undo`: take back the last move.
   */
  action: ActionName;
  /** Whose move it is. The host sends it back as `seat`. */
  seat?: number;
  /** A label for a button or a question for a chat. Plain text. */
  prompt: string;
  /** The fields that its body takes, besides `seat`. It may be empty. */
  inputs: Input[];
  /** True if the table does not wait for it. Such actions come last. */
  optional?: boolean;
  /** True if it tells a secret, such as the cards in a hand. Only its seat's view lists it. */
  private?: boolean;
  /** What its seat may do now, as a sentence that has no secret. A refusal has it as its `text`. */
  help?: string;
  /** True for a challenge: an optional move that may take the place of the awaited one. */
  interrupts?: boolean;
  /** Up to 25 usual answers. */
  buttons: Button[];
  /** The same for as long as this offer stands. Send it back as `if_turn`. */
  turn: string;
  /** For `give`: the drinks to hand out. For `call`: the seat's total for this round. */
  amount?: number;
  /** For `call`: the chips that it adds. */
  cost?: number;
  /** True if a `call`, or a `bet` or `raise` of its input's `max`, takes the last chip. */
  all_in?: boolean;
}

/** A refusal, as in RFC 9457. Unless its status is 503, nothing has changed. */
export interface Problem {
  /** Always `about:blank`. Tell problems apart by `code`. */
  type: string;
  /** The HTTP status in words. */
  title: string;
  /** The HTTP status. */
  status: number;
  /**
   * A stable name to branch on. `malformed_json`: the body is not JSON in UTF-8. `unauthorized`: the
   * token or API key is missing, wrong or dead. `forbidden`: this token may not do that, or not for that
   * seat. `banned`: that `external_id` was banned from the table. `not_found`: there is no such route.
   * `game_not_found`: there is no such game. `table_not_found`: the table never existed, has expired or
   * was deleted. `seat_not_found`: nobody is in that seat. `code_not_found`: no table has that join
   * code. `round_not_found`: the table has had no such round, or no longer keeps it.
   * `method_not_allowed`: the route does not take that method. `request_timeout`: the request did not
   * arrive whole in time. `stale_version`: the table has moved on from `if_version`. `stale_turn`: the
   * offer that `if_turn` names has gone. `action_not_available`: nobody can do that now.
   * `not_your_turn`: it is another seat's move. `not_enough_players`: too few seats are ready to play
   * this game. `table_full`: the table has its `max_seats`. `table_locked`: the join code admits nobody.
   * `already_seated`: that `external_id` is at the table. `name_taken`: someone at this table among
   * friends has that name. `not_exportable`: that round cannot be written in that format.
   * `table_corrupt`: the table's stored data is damaged, and it can only be deleted. `too_large`: the
   * body is over 16 KiB, or 56 KiB for `say`. `invalid_request`: a field, parameter or header is
   * missing, unknown or out of range. `illegal_move`: the rules refuse that choice, amount or target.
   * `not_a_move`: that text is no move, and may be ignored as chatter. `ambiguous_move`: that text could
   * mean several moves. `idempotency_key_reused`: that key was used for a different request.
   * `upgrade_required`: the route is a WebSocket. `rate_limited`: too many such requests came in a
   * minute. `too_many_streams`: too many streams and long polls are open. `too_many_claims`: that seat,
   * or the table, has been claimed too often of late. `head_too_large`: the request line and headers are
   * too long. `internal_error`: the server has a bug. `store_unavailable`: Redis is down or full; a
   * change may have happened, so retry with the same key.
   */
  code: "malformed_json" | "unauthorized" | "forbidden" | "banned" | "not_found" | "game_not_found" | "table_not_found" | "seat_not_found" | "code_not_found" | "round_not_found" | "method_not_allowed" | "request_timeout" | "stale_version" | "stale_turn" | "action_not_available" | "not_your_turn" | "not_enough_players" | "table_full" | "table_locked" | "already_seated" | "name_taken" | "not_exportable" | "table_corrupt" | "too_large" | "invalid_request" | "illegal_move" | "not_a_move" | "ambiguous_move" | "idempotency_key_reused" | "upgrade_required" | "rate_limited" | "too_many_streams" | "too_many_claims" | "head_too_large" | "internal_error" | "store_unavailable" | Unlisted;
  /** What went wrong and what to do, for a developer to read. Plain text. */
  detail: string;
  /** If a player could have caused it: one plain sentence for them, in the table's language. */
  text?: string;
  /** With a 422: each field at fault. */
  errors?: FieldError[];
  /** With a refused move: what the caller may send instead. */
  actions?: Action[];
  /** With a quick match's `already_seated`: where that person sits. */
  table_id?: string;
}

/** A hosted seat, or a bot. */
export interface SeatRequest {
  /** What the table calls this player. */
  name: string;
  /**
   * Your app's own id for this person. It is unique among those present, and shown only to the host and
   * that seat.
   */
  external_id?: string;
  /** Whether the server plays this seat. Default: false. */
  bot?: boolean;
  /** Its chips. Default: the table's `starting_chips`. */
  chips?: number;
  /** For a hosted player who has left and comes back: their old seat, to go on with its scores. */
  seat?: number;
}

/** House rules for Fuck the Dealer. What is left out stays as it is, and null restores a default. */
export interface FuckTheDealerRulesChanges {
  /**
   * `from_deck` lays the thirteen spades face up and plays the other 39 cards. `empty` plays all 52.
   * Default: `from_deck`.
   */
  row?: "from_deck" | "empty" | null;
  /** A `low` ace counts 1 and a `high` ace 14. Default: `low`. */
  ace?: "low" | "high" | null;
  /** The stumps that pass the deck. When absent, one for each guesser. */
  stumps_to_pass?: number | null;
  /** Whether a right guess resets the dealer's stumps. Default: `false`. */
  stumps_in_a_row?: boolean | null;
  /** The dealer's drinks for a right first guess. When absent, twice the card. */
  first_guess_drinks?: number | null;
  /** The dealer's drinks for a right second guess. When absent, the card. */
  second_guess_drinks?: number | null;
}

/**
 * House rules for the drinking game The Good, the Bad and the Ugly. What is left out stays as it is,
 * and null restores a default.
 */
export interface GoodBadUglyRulesChanges {
  /** A `high` ace beats a king; a `low` ace loses to a two. Default: `high`. */
  ace?: "low" | "high" | null;
  /**
   * An equal rank is always wrong. With `lose` it costs the usual drinks, with `double` twice as many,
   * on the bus too. Default: `lose`.
   */
  ties?: "lose" | "double" | null;
  /**
   * A good or bad flip counts once for a player who holds its rank (`per_player`), or once for each
   * matching card (`per_card`). Default: `per_player`.
   */
  sips?: "per_player" | "per_card" | null;
  /** How many face-down cards the rider must get right. Default: `5`. */
  bus_length?: number | null;
}

/**
 * House rules for The Good, the Bad and the Ugly stud. What is left out stays as it is, and null
 * restores a default.
 */
export interface GoodBadUglyStudRulesChanges {
  /**
   * The schedule of deals and flips. `5` bets on three cards, then on each further card, with a flip
   * after each up card. `6` bets on two cards, on four and on the first flip, then goes on as `5` does.
   * `8` is `6` with a round of its own for every flip. Default: `5`.
   */
  betting_rounds?: 5 | 6 | 8 | null;
  /** What each player puts in before the deal. Default: `1`. */
  ante?: number | null;
  /**
   * What a bet or raise adds. `fixed_limit`: `small_bet`, or `big_bet` from the fifth card on.
   * `spread_limit`: from `small_bet` to `big_bet`. `pot_limit`: up to the pot after calling. `no_limit`:
   * up to the stack. Default: `fixed_limit`.
   */
  betting?: "fixed_limit" | "spread_limit" | "pot_limit" | "no_limit" | null;
  /** The early bet in fixed limit, and otherwise the least bet. Default: `2`. */
  small_bet?: number | null;
  /** The late bet in fixed limit and the greatest in spread limit. At least `small_bet`. Default: `4`. */
  big_bet?: number | null;
  /** The raises allowed after a bet in one round, except in pot limit and no limit. Default: `3`. */
  max_raises?: number | null;
  /** Whether two players are enough to start a hand. Default: `false`. */
  heads_up?: boolean | null;
  /**
   * The Ugly folds those with its rank among their `up_cards`, or as `any_card` that they hold. A down
   * card that kills is shown. Default: `up_cards`.
   */
  ugly_kills?: "up_cards" | "any_card" | null;
  /** Whether cards of the Bad's rank that are dealt later are discarded. Default: `true`. */
  bad_lingers?: boolean | null;
  /**
   * False leaves out the Good, the Bad and the Ugly: plain seven-card stud. Five rounds only. Default:
   * `true`.
   */
  table_cards?: boolean | null;
  /** What the lowest up card must post, or 0 for none. Below `small_bet`; five rounds only. Default: `0`. */
  bring_in?: number | null;
  /** Whether a hand that is already beaten at the showdown is mucked unseen. Default: `false`. */
  muck_beaten_hands?: boolean | null;
}

/** A house rule for one rank. */
export interface KingsCupRankRuleRequest {
  /** The rank that it is for: `A`, `2`, `3`, `4`, `5`, `6`, `7`, `8`, `9`, `10`, `J`, `Q` or `K`. */
  rank: "A" | "2" | "3" | "4" | "5" | "6" | "7" | "8" | "9" | "10" | "J" | "Q" | "K";
  /**
   * What the rank does. When absent, what it usually does. `everyone`: Everyone drinks. `you`: Whoever
   * turns it picks someone to drink. `me`: Whoever turns it drinks. `neighbours`: The players on either
   * side drink. `mate`: Whoever turns it picks a mate, who drinks with them from now on. `race`:
   * Everyone taps, and the last to tap drinks. `thumb_master`: Whoever turns it is thumb master, and may
   * start a race later. `rule`: Whoever turns it makes a rule for the rest of the round. `rhyme`: Say a
   * word, and take turns to rhyme with it until someone fails. `category`: Pick a category, and take
   * turns to name things in it until someone fails. `question`: Ask each other questions until someone
   * answers or hesitates. `cup`: Whoever turns it pours into the cup. Whoever turns the last one drinks
   * it.
   */
  meaning?: "everyone" | "you" | "me" | "neighbours" | "mate" | "race" | "thumb_master" | "rule" | "rhyme" | "category" | "question" | "cup";
  /** What is read out with the card. Plain text. When absent, the usual words for its meaning. */
  text?: string;
}

/** House rules for Kings Cup. What is left out stays as it is, and null restores a default. */
export interface KingsCupRulesChanges {
  /** The ranks that have another `meaning` or their own `text`, each at most once. When absent, none do. */
  cards?: KingsCupRankRuleRequest[] | null;
  /** How long a race lasts if not everybody taps. Default: `5`. */
  race_seconds?: number | null;
  /** The drinks that each `cup` card but the last adds to the cup. Default: `1`. */
  pour?: number | null;
  /** What a seat drinks as it pours into the cup. Default: `0`. */
  pourer_drinks?: number | null;
}

/** House rules for Texas hold'em. What is left out stays as it is, and null restores a default. */
export interface TexasHoldemRulesChanges {
  /**
   * What a bet or raise adds. `no_limit`: up to the stack. `pot_limit`: up to the pot after calling.
   * `fixed_limit`: one big blind, or two from the turn on. Default: `no_limit`.
   */
  betting?: "no_limit" | "pot_limit" | "fixed_limit" | null;
  /** What the seat before the big blind must bet. At most `big_blind`. Default: `1`. */
  small_blind?: number | null;
  /** What each seat must bet in its turn, which is also the least bet. Default: `2`. */
  big_blind?: number | null;
  /** What each player puts in before the deal. Default: `0`. */
  ante?: number | null;
  /** What the big blind puts in the main pot for the whole table, before posting its blind. Default: `0`. */
  big_blind_ante?: number | null;
  /** The raises allowed after a bet in one round, except in pot limit and no limit. Default: `3`. */
  max_raises?: number | null;
  /** Whether a hand that is already beaten at the showdown is mucked unseen. Default: `false`. */
  muck_beaten_hands?: boolean | null;
}

/** House rules for President. What is left out stays as it is, and null restores a default. */
export interface PresidentRulesChanges {
  /** Whether a two beats an ace. If not, it is the lowest card. Default: `true`. */
  twos_high?: boolean | null;
  /** Whether a player who passes is out until the pile is cleared. Default: `false`. */
  pass_is_final?: boolean | null;
  /** How many cards the last player of a round gives the first in the next, and gets back. Default: `2`. */
  tribute?: number | null;
  /**
   * Whether the second and the last but one also exchange a card, if four or more finished. Default:
   * `false`.
   */
  vice_tribute?: boolean | null;
  /** What the last player drinks. Default: `3`. */
  last_drinks?: number | null;
  /** What a pass costs. Default: `0`. */
  pass_drinks?: number | null;
  /** The points that end a match, or 0 for no end. A win is 2 points, and second place 1. Default: `0`. */
  match_points?: number | null;
}

/** House rules for Cheat. What is left out stays as it is, and null restores a default. */
export interface CheatRulesChanges {
  /**
   * With `ascending`, the claims go from aces up to kings and round again. With `adjacent`, the first is
   * free, and each later one is of the same rank as the last, or one above or below. Default:
   * `ascending`.
   */
  ranks?: "ascending" | "adjacent" | null;
  /** The most cards in one claim. Default: `4`. */
  most_cards?: number | null;
  /**
   * How long people have for a challenge before a bot plays, and after a player's last cards. Default:
   * `4`.
   */
  challenge_seconds?: number | null;
}

/** House rules for Hearts. What is left out stays as it is, and null restores a default. */
export interface HeartsRulesChanges {
  /** The match ends with the round in which anyone reaches this. Default: `100`. */
  match_points?: number | null;
  /**
   * Whether three cards are passed: left, right, across, and in every fourth round not at all. Default:
   * `true`.
   */
  pass_cards?: boolean | null;
  /**
   * Whether a heart or the queen of spades may go on the first trick only if nothing else can. Default:
   * `true`.
   */
  clean_first_trick?: boolean | null;
  /**
   * Whether a heart may be led only after a heart or the queen of spades, or if nothing else can.
   * Default: `true`.
   */
  must_break_hearts?: boolean | null;
  /** Whether the jack of diamonds takes 10 points off. Default: `false`. */
  jack_bonus?: boolean | null;
}

/** One optional property for each game, named by its id. More games may be added. */
export interface KnownRulesChanges {
  /** For Fuck the Dealer. */
  fuck_the_dealer?: FuckTheDealerRulesChanges;
  /** For The Good, the Bad and the Ugly. */
  good_bad_ugly?: GoodBadUglyRulesChanges;
  /** For The Good, the Bad and the Ugly stud. */
  good_bad_ugly_stud?: GoodBadUglyStudRulesChanges;
  /** For Kings Cup. */
  kings_cup?: KingsCupRulesChanges;
  /** For Texas hold'em. */
  texas_holdem?: TexasHoldemRulesChanges;
  /** For President. */
  president?: PresidentRulesChanges;
  /** For Cheat. */
  cheat?: CheatRulesChanges;
  /** For Hearts. */
  hearts?: HeartsRulesChanges;
}

/** How a table is run, whatever the game. What is left out stays as it is, and null restores a default. */
export interface SettingsChanges {
  /** Whether the server does each `deal` and `flip` that is the dealer's job. Default: `false`. */
  auto_deal?: boolean | null;
  /**
   * Whether any seat may `start`, `deal`, `flip`, `abandon` and kick, so that the table outlives its
   * host's phone. Default: `false`.
   */
  shared_control?: boolean | null;
  /**
   * After this long the house moves for whoever is late, a dealer too. Where chips are at stake it
   * checks or folds; elsewhere it plays as a bot would. When absent, there is no clock.
   */
  turn_seconds?: number | null;
  /**
   * The wait before each move of a bot and each automatic deal or flip. At 0 they are in the reply that
   * prompted them, up to 100 moves, and the rest follow at once. Default: `0`.
   */
  pause_ms?: number | null;
  /** The most that one drink event can add. When absent, there is no cap. */
  max_drinks?: number | null;
  /**
   * The plural word for drinks in texts, such as `sips` or `points`. The default is translated. Default:
   * `drinks`.
   */
  unit?: string | null;
  /** The chips of a new seat. Default: `200`. */
  starting_chips?: number | null;
  /** Whether the join code admits nobody new. Default: `false`. */
  locked?: boolean | null;
  /**
   * Whether a round's seed is published when it ends; fixed for a round when it starts. When absent,
   * true unless the game's seed would show hidden cards, such as folded hands. For such a game it can be
   * turned on only at creation.
   */
  reveal_seed?: boolean | null;
  /** Whether `start` may `stack` the deck. Set at creation only. Default: `false`. */
  test?: boolean | null;
  /**
   * The language of all that players read: `en`, `es`, `de`, `fr` or `pt`. Events already in the log
   * stay as written. Default: `en`.
   */
  language?: "en" | "es" | "de" | "fr" | "pt" | null;
  /** The singular of `unit`. When empty, English drops the plural's ending and other languages keep it. */
  unit_one?: string | null;
  /** Whether every text calls a game by its `store_title`, which app stores accept. Default: `false`. */
  store_titles?: boolean | null;
  /**
   * Whether any seat may run the table as the host does, and anyone with the join code may claim a seat
   * by its name. It turns `shared_control` on. Set at creation only. Default: `false`.
   */
  friends?: boolean | null;
  /** The most seats at once, apart from the bots of `fill_with_bots`. Default: `20`. */
  max_seats?: number | null;
  /**
   * A round starts by itself this long after enough seats are ready, if a person would be dealt in. It
   * rests after three rounds in which no person moved. When absent, each needs a `start`.
   */
  auto_start_seconds?: number | null;
  /**
   * Whether bots make up the game's minimum as a round starts. They give way to people between rounds.
   * Default: `false`.
   */
  fill_with_bots?: boolean | null;
  /**
   * A seat that runs out of time this often in a row sits out from the next round, and a round whose
   * people all have is abandoned, unless it has wagers. When absent, the house plays on for them.
   */
  idle_turns?: number | null;
  /**
   * Whether someone who comes back with the same `external_id` gets their old seat, chips and drinks.
   * Default: `false`.
   */
  keep_seats?: boolean | null;
  /**
   * Whether the last move can be undone, if it showed nothing and nothing has happened since. Default:
   * `false`.
   */
  takebacks?: boolean | null;
  /** Whether only the table's app may call `/v1/join`, so that no guest can sit down. Default: `false`. */
  app_only?: boolean | null;
  /**
   * Whether a seat is removed, and not just sat out, after its `idle_turns`. So is one that has sat out
   * or had no chips for five minutes. Default: `false`.
   */
  free_idle_seats?: boolean | null;
}

/** A table to create. */
export interface TableRequest {
  /**
   * The game to play first: an `id` from `GET /v1/games`. `fuck_the_dealer`: Fuck the Dealer.
   * `good_bad_ugly`: The Good, the Bad and the Ugly. `good_bad_ugly_stud`: The Good, the Bad and the
   * Ugly stud. `kings_cup`: Kings Cup. `texas_holdem`: Texas hold'em. `president`: President. `cheat`:
   * Cheat. `hearts`: Hearts.
   */
  game: GameId;
  /** Who is seated at once, in playing order. */
  players?: SeatRequest[];
  /** House rules, by game. What is left out has its default. */
  rules?: RulesChanges;
  /** Settings. What is left out has its default. */
  settings?: SettingsChanges;
  /** Your app's own id for this table, such as a channel's. Only the host and the app see it. */
  external_id?: string;
  /** Any text of yours, of up to 2048 bytes. Only the host and the app see it. */
  metadata?: string;
}

/** How a table is run, whatever the game. */
export interface Settings {
  /** Whether the server does each `deal` and `flip` that is the dealer's job. */
  auto_deal: boolean;
  /**
   * Whether any seat may `start`, `deal`, `flip`, `abandon` and kick, so that the table outlives its
   * host's phone.
   */
  shared_control: boolean;
  /**
   * After this long the house moves for whoever is late, a dealer too. Where chips are at stake it
   * checks or folds; elsewhere it plays as a bot would. When absent, there is no clock.
   */
  turn_seconds?: number;
  /**
   * The wait before each move of a bot and each automatic deal or flip. At 0 they are in the reply that
   * prompted them, up to 100 moves, and the rest follow at once.
   */
  pause_ms: number;
  /** The most that one drink event can add. When absent, there is no cap. */
  max_drinks?: number;
  /** The plural word for drinks in texts, such as `sips` or `points`. The default is translated. */
  unit: string;
  /** The chips of a new seat. */
  starting_chips: number;
  /** Whether the join code admits nobody new. */
  locked: boolean;
  /**
   * Whether a round's seed is published when it ends; fixed for a round when it starts. When absent,
   * true unless the game's seed would show hidden cards, such as folded hands. For such a game it can be
   * turned on only at creation.
   */
  reveal_seed?: boolean;
  /** Whether `start` may `stack` the deck. Set at creation only. */
  test: boolean;
  /**
   * The language of all that players read: `en`, `es`, `de`, `fr` or `pt`. Events already in the log
   * stay as written.
   */
  language: "en" | "es" | "de" | "fr" | "pt";
  /** The singular of `unit`. When empty, English drops the plural's ending and other languages keep it. */
  unit_one: string;
  /** Whether every text calls a game by its `store_title`, which app stores accept. */
  store_titles: boolean;
  /**
   * Whether any seat may run the table as the host does, and anyone with the join code may claim a seat
   * by its name. It turns `shared_control` on. Set at creation only.
   */
  friends: boolean;
  /** The most seats at once, apart from the bots of `fill_with_bots`. */
  max_seats: number;
  /**
   * A round starts by itself this long after enough seats are ready, if a person would be dealt in. It
   * rests after three rounds in which no person moved. When absent, each needs a `start`.
   */
  auto_start_seconds?: number;
  /** Whether bots make up the game's minimum as a round starts. They give way to people between rounds. */
  fill_with_bots: boolean;
  /**
   * A seat that runs out of time this often in a row sits out from the next round, and a round whose
   * people all have is abandoned, unless it has wagers. When absent, the house plays on for them.
   */
  idle_turns?: number;
  /** Whether someone who comes back with the same `external_id` gets their old seat, chips and drinks. */
  keep_seats: boolean;
  /** Whether the last move can be undone, if it showed nothing and nothing has happened since. */
  takebacks: boolean;
  /** Whether only the table's app may call `/v1/join`, so that no guest can sit down. */
  app_only: boolean;
  /**
   * Whether a seat is removed, and not just sat out, after its `idle_turns`. So is one that has sat out
   * or had no chips for five minutes.
   */
  free_idle_seats: boolean;
}

/** House rules for Fuck the Dealer. */
export interface FuckTheDealerRules {
  /** `from_deck` lays the thirteen spades face up and plays the other 39 cards. `empty` plays all 52. */
  row: "from_deck" | "empty";
  /** A `low` ace counts 1 and a `high` ace 14. */
  ace: "low" | "high";
  /** The stumps that pass the deck. When absent, one for each guesser. */
  stumps_to_pass?: number;
  /** Whether a right guess resets the dealer's stumps. */
  stumps_in_a_row: boolean;
  /** The dealer's drinks for a right first guess. When absent, twice the card. */
  first_guess_drinks?: number;
  /** The dealer's drinks for a right second guess. When absent, the card. */
  second_guess_drinks?: number;
}

/** House rules for the drinking game The Good, the Bad and the Ugly. */
export interface GoodBadUglyRules {
  /** A `high` ace beats a king; a `low` ace loses to a two. */
  ace: "low" | "high";
  /**
   * An equal rank is always wrong. With `lose` it costs the usual drinks, with `double` twice as many,
   * on the bus too.
   */
  ties: "lose" | "double";
  /**
   * A good or bad flip counts once for a player who holds its rank (`per_player`), or once for each
   * matching card (`per_card`).
   */
  sips: "per_player" | "per_card";
  /** How many face-down cards the rider must get right. */
  bus_length: number;
}

/** House rules for The Good, the Bad and the Ugly stud. */
export interface GoodBadUglyStudRules {
  /**
   * The schedule of deals and flips. `5` bets on three cards, then on each further card, with a flip
   * after each up card. `6` bets on two cards, on four and on the first flip, then goes on as `5` does.
   * `8` is `6` with a round of its own for every flip.
   */
  betting_rounds: 5 | 6 | 8;
  /** What each player puts in before the deal. */
  ante: number;
  /**
   * What a bet or raise adds. `fixed_limit`: `small_bet`, or `big_bet` from the fifth card on.
   * `spread_limit`: from `small_bet` to `big_bet`. `pot_limit`: up to the pot after calling. `no_limit`:
   * up to the stack.
   */
  betting: "fixed_limit" | "spread_limit" | "pot_limit" | "no_limit";
  /** The early bet in fixed limit, and otherwise the least bet. */
  small_bet: number;
  /** The late bet in fixed limit and the greatest in spread limit. At least `small_bet`. */
  big_bet: number;
  /** The raises allowed after a bet in one round, except in pot limit and no limit. */
  max_raises: number;
  /** Whether two players are enough to start a hand. */
  heads_up: boolean;
  /**
   * The Ugly folds those with its rank among their `up_cards`, or as `any_card` that they hold. A down
   * card that kills is shown.
   */
  ugly_kills: "up_cards" | "any_card";
  /** Whether cards of the Bad's rank that are dealt later are discarded. */
  bad_lingers: boolean;
  /** False leaves out the Good, the Bad and the Ugly: plain seven-card stud. Five rounds only. */
  table_cards: boolean;
  /** What the lowest up card must post, or 0 for none. Below `small_bet`; five rounds only. */
  bring_in: number;
  /** Whether a hand that is already beaten at the showdown is mucked unseen. */
  muck_beaten_hands: boolean;
}

/** A house rule for one rank. */
export interface KingsCupRankRule {
  /** The rank that it is for: `A`, `2`, `3`, `4`, `5`, `6`, `7`, `8`, `9`, `10`, `J`, `Q` or `K`. */
  rank: "A" | "2" | "3" | "4" | "5" | "6" | "7" | "8" | "9" | "10" | "J" | "Q" | "K";
  /**
   * What the rank does. When absent, what it usually does. `everyone`: Everyone drinks. `you`: Whoever
   * turns it picks someone to drink. `me`: Whoever turns it drinks. `neighbours`: The players on either
   * side drink. `mate`: Whoever turns it picks a mate, who drinks with them from now on. `race`:
   * Everyone taps, and the last to tap drinks. `thumb_master`: Whoever turns it is thumb master, and may
   * start a race later. `rule`: Whoever turns it makes a rule for the rest of the round. `rhyme`: Say a
   * word, and take turns to rhyme with it until someone fails. `category`: Pick a category, and take
   * turns to name things in it until someone fails. `question`: Ask each other questions until someone
   * answers or hesitates. `cup`: Whoever turns it pours into the cup. Whoever turns the last one drinks
   * it.
   */
  meaning?: "everyone" | "you" | "me" | "neighbours" | "mate" | "race" | "thumb_master" | "rule" | "rhyme" | "category" | "question" | "cup";
  /** What is read out with the card. Plain text. When absent, the usual words for its meaning. */
  text?: string;
}

/** House rules for Kings Cup. */
export interface KingsCupRules {
  /** The ranks that have another `meaning` or their own `text`, each at most once. When absent, none do. */
  cards?: KingsCupRankRule[];
  /** How long a race lasts if not everybody taps. */
  race_seconds: number;
  /** The drinks that each `cup` card but the last adds to the cup. */
  pour: number;
  /** What a seat drinks as it pours into the cup. */
  pourer_drinks: number;
}

/** House rules for Texas hold'em. */
export interface TexasHoldemRules {
  /**
   * What a bet or raise adds. `no_limit`: up to the stack. `pot_limit`: up to the pot after calling.
   * `fixed_limit`: one big blind, or two from the turn on.
   */
  betting: "no_limit" | "pot_limit" | "fixed_limit";
  /** What the seat before the big blind must bet. At most `big_blind`. */
  small_blind: number;
  /** What each seat must bet in its turn, which is also the least bet. */
  big_blind: number;
  /** What each player puts in before the deal. */
  ante: number;
  /** What the big blind puts in the main pot for the whole table, before posting its blind. */
  big_blind_ante: number;
  /** The raises allowed after a bet in one round, except in pot limit and no limit. */
  max_raises: number;
  /** Whether a hand that is already beaten at the showdown is mucked unseen. */
  muck_beaten_hands: boolean;
}

/** House rules for President. */
export interface PresidentRules {
  /** Whether a two beats an ace. If not, it is the lowest card. */
  twos_high: boolean;
  /** Whether a player who passes is out until the pile is cleared. */
  pass_is_final: boolean;
  /** How many cards the last player of a round gives the first in the next, and gets back. */
  tribute: number;
  /** Whether the second and the last but one also exchange a card, if four or more finished. */
  vice_tribute: boolean;
  /** What the last player drinks. */
  last_drinks: number;
  /** What a pass costs. */
  pass_drinks: number;
  /** The points that end a match, or 0 for no end. A win is 2 points, and second place 1. */
  match_points: number;
}

/** House rules for Cheat. */
export interface CheatRules {
  /**
   * With `ascending`, the claims go from aces up to kings and round again. With `adjacent`, the first is
   * free, and each later one is of the same rank as the last, or one above or below.
   */
  ranks: "ascending" | "adjacent";
  /** The most cards in one claim. */
  most_cards: number;
  /** How long people have for a challenge before a bot plays, and after a player's last cards. */
  challenge_seconds: number;
}

/** House rules for Hearts. */
export interface HeartsRules {
  /** The match ends with the round in which anyone reaches this. */
  match_points: number;
  /** Whether three cards are passed: left, right, across, and in every fourth round not at all. */
  pass_cards: boolean;
  /** Whether a heart or the queen of spades may go on the first trick only if nothing else can. */
  clean_first_trick: boolean;
  /** Whether a heart may be led only after a heart or the queen of spades, or if nothing else can. */
  must_break_hearts: boolean;
  /** Whether the jack of diamonds takes 10 points off. */
  jack_bonus: boolean;
}

/** A run of rounds, over which points are counted. */
export interface Match {
  /** Which of its rounds the current or last one is, from 1. */
  round: number;
  /** The seats that won it, once it has ended. */
  winners?: number[];
}

/** One place in the row. */
export interface RowRank {
  /** The rank that belongs here. */
  rank: string;
  /** The cards of that rank that are face up, oldest first. */
  cards: string[];
}

/** A round of Fuck the Dealer, as everyone sees it. */
export interface FuckTheDealerState {
  /** The seats in the rotation, the dealer included, in playing order. */
  players: number[];
  /** The thirteen ranks, lowest first. */
  row: RowRank[];
  /** The cards in the deck, apart from one that the dealer holds. */
  cards_left: number;
  /** Whether the dealer holds a card that is yet to be shown. */
  dealer_has_card: boolean;
  /** The dealer's stumps so far. */
  stumps: number;
  /** The stumps at which the deck passes. */
  stumps_needed: number;
  /** Who guesses this card, or the next. Absent after the round. */
  guesser?: number;
  /** The wrong first guess at this card. */
  first_guess?: string;
  /** Whether the card is `higher` or `lower` than `first_guess`. */
  hint?: "higher" | "lower";
  /** The card most recently shown and placed. */
  last_card?: string;
}

/** The face-up cards in front of one seat. */
export interface Holding {
  /** Whose they are. */
  seat: number;
  /** The cards, in the order they arrived. */
  cards: string[];
}

/** What a seat must hand out before play goes on. */
export interface Debt {
  /** Who owes. */
  seat: number;
  /** The drinks to `give`, if drinks are owed. */
  drinks?: number;
  /** The cards to `pass`, if cards are owed. */
  cards?: string[];
}

/** One of the three piles. */
export interface Pile {
  /** A match on `good` gives, on `bad` drinks and on `ugly` passes. */
  pile: "good" | "bad" | "ugly";
  /** How many cards are still to be turned. */
  face_down: number;
  /** Its face-up cards, oldest first. */
  turned: string[];
}

/** The question that is being asked. */
export interface Question {
  /** Who is asked. */
  seat: number;
  /**
   * The next card's `colour` or `suit`, or how it compares with one card (`higher_or_lower`) or with two
   * (`between_or_outside`).
   */
  topic: "colour" | "higher_or_lower" | "between_or_outside" | "suit";
  /** The question in words. */
  prompt: string;
  /** The drinks taken for a wrong answer and, before the bus, given for a right one. */
  stake: number;
}

/** One draw among those who tied for the bus. */
export interface DrawOff {
  /** The card that each of them drew. */
  draws: Holding[];
}

/** The last phase's row of cards. */
export interface Bus {
  /** Who rides. */
  rider: number;
  /** The face-up cards: the first, then each turned in this attempt. */
  cards: string[];
  /** How many cards lie face down after them. */
  face_down: number;
  /** How a tie for the most cards was broken. Empty if there was none. */
  draw_offs: DrawOff[];
}

/** A round of the drinking game, as everyone sees it. */
export interface GoodBadUglyState {
  /** First the `questions`, then the `piles`, then the `bus`. */
  phase: "questions" | "piles" | "bus";
  /** Each player's cards, in playing order. Empty hands on the bus. */
  hands: Holding[];
  /** The cards in the deck, which on the bus is the stock. */
  cards_left: number;
  /** Who owes what. They may settle in any order. */
  debts: Debt[];
  /** The three piles, during that phase. */
  piles: Pile[];
  /** Cards out of play: a leaver's, or those taken off the bus. */
  discards: string[];
  /** The current question, on the bus too. */
  question?: Question;
  /** What is turned next: `good`, `bad` or `ugly`. */
  next_pile?: "good" | "bad" | "ugly";
  /** The pile card most recently turned. */
  last_flip?: string;
  /** The bus, once it is dealt. */
  bus?: Bus;
}

/** What a wild card plays as. */
export interface StandIn {
  /** The rank. */
  rank: string;
  /** The suit's name, such as `hearts`, if the hand is a flush. */
  suit?: string;
}

/** One card of a best five. */
export interface PlayedCard {
  /** The card as printed. */
  card: string;
  /** Present if the card is wild. */
  stands_for?: StandIn;
}

/** A hand at the showdown. */
export interface PokerHand {
  /** The hand in words, such as `a queen-high straight`. */
  name: string;
  /** The cards that count, most telling first. Discards can leave four. */
  best_five: PlayedCard[];
}

/** A seat that was dealt in. */
export interface StudPlayer {
  /** Which seat. */
  seat: number;
  /** Its up cards, in the order dealt. */
  up: string[];
  /** How many cards it holds face down. */
  face_down: number;
  /** Its chips in this betting round, which are in no pot yet. */
  bet: number;
  /** How often it has bet or raised in this betting round. */
  raises: number;
  /** Whether it is in the hand with no chips behind. */
  all_in: boolean;
  /** Why it is out: it `folded`, was `killed` by the Ugly, `left`, or `mucked` a beaten hand. */
  out?: "folded" | "killed" | "left" | "mucked";
  /** Its cards of the Ugly's rank, if they killed it. */
  killed_by?: string[];
  /** Its down cards, once they have been turned up. */
  shown?: string[];
  /** What it made, at the showdown. */
  hand?: PokerHand;
  /** The cards that it lost to the Bad, if any. */
  discarded?: string[];
}

/** One of the three cards that nobody can use. */
export interface TableCard {
  /** Whether it is the `good`, the `bad` or the `ugly`. */
  role: "good" | "bad" | "ugly";
  /** The card, once it is turned. */
  card?: string;
}

/** What one seat took from a pot. */
export interface Share {
  /** Who took it. */
  seat: number;
  /** How many chips. */
  amount: number;
}

/** The main pot or a side pot. */
export interface Pot {
  /** The chips in it. */
  amount: number;
  /** The seats that can win it. */
  contenders: number[];
  /** Where it went, once it has been paid. */
  winners?: Share[];
}

/** A hand of stud, as everyone sees it. */
export interface GoodBadUglyStudState {
  /** Everyone who was dealt in, from the dealer's left. */
  players: StudPlayer[];
  /** The Good, the Bad and the Ugly. Empty in plain stud. */
  table_cards: TableCard[];
  /** The main pot, then the side pots. Paid pots have `winners`. */
  pots: Pot[];
  /** The total that a player must match in this betting round. */
  current_bet: number;
  /** The current or latest betting round, from 1. */
  betting_round: number;
  /** How many of their seven cards the live players have been dealt. */
  cards_dealt: number;
  /** The cards in the deck. */
  cards_left: number;
  /** The cards lost to the Bad. */
  discards: string[];
  /** How many cards were thrown in by those who are out. */
  muck: number;
  /** The wild rank, once the Good is turned. */
  wild_rank?: string;
  /** The rank to be discarded, once the Bad is turned. */
  bad_rank?: string;
}

/** What one rank means in this round. */
export interface KingsCupRankMeaning {
  /** The rank. */
  rank: string;
  /**
   * What it does. `everyone`: Everyone drinks. `you`: Whoever turns it picks someone to drink. `me`:
   * Whoever turns it drinks. `neighbours`: The players on either side drink. `mate`: Whoever turns it
   * picks a mate, who drinks with them from now on. `race`: Everyone taps, and the last to tap drinks.
   * `thumb_master`: Whoever turns it is thumb master, and may start a race later. `rule`: Whoever turns
   * it makes a rule for the rest of the round. `rhyme`: Say a word, and take turns to rhyme with it
   * until someone fails. `category`: Pick a category, and take turns to name things in it until someone
   * fails. `question`: Ask each other questions until someone answers or hesitates. `cup`: Whoever turns
   * it pours into the cup. Whoever turns the last one drinks it.
   */
  meaning: "everyone" | "you" | "me" | "neighbours" | "mate" | "race" | "thumb_master" | "rule" | "rhyme" | "category" | "question" | "cup";
  /** The house's own words for it, or the usual ones in the table's language. Plain text. */
  text: string;
}

/** A seat and a mate that it chose. It works one way only. */
export interface KingsCupMates {
  /** Who chose. */
  seat: number;
  /** Who drinks whenever that seat does. */
  mate: number;
}

/** A rule that a player made for the rest of the round. */
export interface KingsCupStandingRule {
  /** Who made it. */
  seat: number;
  /** The rule, as it was written. Plain text. */
  text: string;
}

/** A race that is being run. */
export interface KingsCupRace {
  /** The seats that have tapped, quickest first. */
  tapped: number[];
  /** Whether the next card waits for it. A thumb master's race holds up nothing. */
  holds_play: boolean;
}

/** A round of Kings Cup, as everyone sees it. */
export interface KingsCupState {
  /** The seats in the circle, in playing order. */
  players: number[];
  /** The thirteen ranks from the ace up, with the house rules applied. */
  ranks: KingsCupRankMeaning[];
  /** The cards that are face up, oldest first. */
  turned: string[];
  /** The cards that are still face down. */
  cards_left: number;
  /** The drinks in the cup. */
  cup: number;
  /** The `cup` cards that are still face down. The last one drinks it. */
  cup_cards_left: number;
  /** Each seat's mates, in the order chosen. */
  mates: KingsCupMates[];
  /** The rules that players have made, oldest first. */
  standing_rules: KingsCupStandingRule[];
  /** The seats that may still make a rule, once for each rule. */
  rule_makers: number[];
  /** Who turns the next card, or must name someone for the last. Absent after the round. */
  drawer?: number;
  /**
   * The meaning for which the drawer must name someone with `give`: `you`, `mate`, `rhyme`, `category`
   * or `question`.
   */
  naming?: "you" | "mate" | "rhyme" | "category" | "question";
  /** Who may start a race. */
  thumb_master?: number;
  /** The race that is being run. */
  race?: KingsCupRace;
  /** Who turned the last of `turned`. */
  turned_by?: number;
}

/** A seat that was dealt in. */
export interface TexasHoldemPlayer {
  /** Which seat. */
  seat: number;
  /** How many cards it holds face down. */
  face_down: number;
  /** Its chips in this betting round, with its blind, which are in no pot yet. */
  bet: number;
  /** How often it has bet or raised in this betting round. A blind does not count. */
  raises: number;
  /** Whether it is in the hand with no chips behind. */
  all_in: boolean;
  /** Why it is out: it `folded`, `left`, or `mucked` a beaten hand. */
  out?: "folded" | "left" | "mucked";
  /** Its two cards, once they have been turned up. */
  shown?: string[];
  /** What it made, at the showdown. */
  hand?: PokerHand;
}

/** A hand of Texas hold'em, as everyone sees it. */
export interface TexasHoldemState {
  /** Everyone who was dealt in, from the dealer's left. */
  players: TexasHoldemPlayer[];
  /** The seat that had the small blind, or would have if it is dead. */
  small_blind_seat: number;
  /** The seat that had the big blind. */
  big_blind_seat: number;
  /** The cards that every hand shares, in the order dealt. */
  board: string[];
  /** How far the deal has gone: `preflop`, the `flop`, the `turn` or the `river`. */
  street: "preflop" | "flop" | "turn" | "river";
  /** The main pot, then the side pots. Paid pots have `winners`. */
  pots: Pot[];
  /** The total that a player must match in this betting round. */
  current_bet: number;
  /** The current or latest betting round, from 1 before the flop to 4. */
  betting_round: number;
  /** The cards in the deck. */
  cards_left: number;
  /** How many cards were thrown in by those who are out. */
  muck: number;
  /** True if nobody posted the small blind, since its seat is not in the hand. */
  small_blind_dead?: boolean;
}

/** Cards that a seat has yet to give back for its tribute. */
export interface PresidentDebt {
  /** Who must choose them. */
  seat: number;
  /** Who gets them. */
  to: number;
  /** How many. */
  count: number;
}

/** A place that holds cards, or has held some in this round. */
export interface Place {
  /**
   * Which place. `bad_pile`: those of its bad pile. `board`: the face-up cards that every hand shares.
   * `bus`: its bus. `deck`: the cards still to be dealt. `discards`: the face-up discards. `draw_off`:
   * the cards drawn to break a tie for its bus. `good_pile`: the turned cards of its good pile. `hand`:
   * a seat's cards. `muck`: the hands that were thrown in. `out_of_play`: the cards that take no further
   * part in the round. `passed`: the cards that a seat has chosen to pass. `pile`: the cards that have
   * been played since the pile was last taken or cleared. `piles`: the drinking game's face-down piles,
   * dealt in turn to all three. `row`: the row of Fuck the Dealer. `table_cards`: stud's Good, Bad and
   * Ugly. `taken`: the tricks that a seat has taken. `trick`: the trick that is being played.
   * `ugly_pile`: those of its ugly pile.
   */
  place: "bad_pile" | "board" | "bus" | "deck" | "discards" | "draw_off" | "good_pile" | "hand" | "muck" | "out_of_play" | "passed" | "pile" | "piles" | "row" | "table_cards" | "taken" | "trick" | "ugly_pile" | (string & {});
  /** Its face-up cards, oldest first. */
  cards: string[];
  /** How many cards it has face down. A seat's own are in its `you.cards`. */
  face_down: number;
  /** Whose it is, if each seat has its own. */
  seat?: number;
}

/** A round of President, as everyone sees it. */
export interface PresidentState {
  /** Everyone who was dealt in, from the dealer's left. */
  order: number[];
  /** The set on top of the pile. It is empty when someone is to lead. */
  to_beat: string[];
  /** Who has gone out, first to last. */
  finished: number[];
  /** The finishing order of the latest round that had one. */
  last_finish: number[];
  /** The cards that must be given back before anyone leads. */
  debts: PresidentDebt[];
  /** Who played `to_beat`. */
  on_top?: number;
  /** Where the cards lie. */
  places?: Place[];
}

/** What a seat says that it has played. */
export interface CheatClaim {
  /** Whose claim it is. */
  seat: number;
  /** The rank that it named. */
  rank: string;
  /** How many cards it played. */
  count: number;
}

/** A round of Cheat, as everyone sees it. */
export interface CheatState {
  /** The players, from the one who plays next. */
  order: number[];
  /** The ranks that the next claim may have. */
  next_ranks: string[];
  /** The last claim, while it can be challenged. */
  claim?: CheatClaim;
  /** Where the cards lie. */
  places?: Place[];
}

/** A round of Hearts, as everyone sees it. */
export interface HeartsState {
  /** The seats in the order in which they play to this trick. */
  order: number[];
  /** For each of `order`, the points in the tricks that it has taken. */
  penalties: number[];
  /** The trick before this one, in the order played. */
  last_trick: string[];
  /** Whether a heart or the queen of spades has been played. */
  hearts_broken: boolean;
  /** While cards are being passed: `left`, `right` or `across`. */
  passing?: "left" | "right" | "across";
  /** Where the cards lie. */
  places?: Place[];
}

/** What it takes to check the shuffles. */
export interface Shuffle {
  /** The SHA-256 of the next round's seed, in hex. */
  next_commitment: string;
  /** The SHA-256 of the current or last round's seed, in hex. */
  commitment?: string;
  /** The text that was mixed into that round's shuffles. */
  cut?: string;
  /** That round's seed in hex, once it is over, if its `round_ended` has it. */
  seed?: string;
}

/** A request to carry on in a seat from another device. */
export interface Claim {
  /** Which seat. */
  seat: number;
  /** What the claimant's screen shows. Show it with the question. */
  mark: string;
  /** Whether another person has allowed it, and it waits for the seat's cards to go. */
  allowed: boolean;
  /** Whether the host made it, and would see and play the seat. */
  hosted: boolean;
  /** When it lapses, unless it has been allowed. */
  expires_at?: string;
}

/** A seat and its line in the ledger. */
export interface Seat {
  /** Its number: from 0 in order of arrival, and never given to anyone else. */
  seat: number;
  /** Its name, which is plain text. */
  name: string;
  /** What texts and `say` call it: its name, with a number if that name was taken. */
  label: string;
  /** Whether it is `in`, `sitting_out` of the coming rounds, or `left` the table. */
  status: "in" | "sitting_out" | "left";
  /** Whether the host may see its cards and act for it. */
  hosted: boolean;
  /** Whether the server plays it. */
  bot: boolean;
  /** Its drinks over all rounds and games. */
  drinks: number;
  /** Its chips that are not wagered. */
  chips: number;
  /** Its points in the current or last match. */
  points: number;
  /** All the chips that it was given, less any that it cashed out. */
  bought: number;
  /** The chips that it has won in finished rounds, or as a negative number lost. */
  net: number;
  /** Your app's id for this person, for the host and that seat only. */
  external_id?: string;
  /** True if it sits out only because the game is full, and will get the next free place in turn. */
  waiting?: boolean;
  /** The chips that it has bought during this round, and gets when the round ends. */
  pending_chips?: number;
  /** True if it missed a blind, and must post a big blind or wait for it to play again. */
  owes_blind?: boolean;
  /** True if it has chosen to wait when it owes a blind. */
  wait_for_blind?: boolean;
  /** True if this line is no longer one person's, but adds up leavers that a full ledger has forgotten. */
  merged?: boolean;
  /**
   * For a person: whether its own token has a socket, a stream or a long poll open. It changes with no
   * event and no new `version`, so the feed and webhooks leave it out.
   */
  connected?: boolean;
}

/** What a seat's cards make with the board so far. */
export interface TexasHoldemPrivateState {
  /**
   * The kind of its best hand. From worst to best: `high_card`, `pair`, `two_pair`, `three_of_a_kind`,
   * `straight`, `flush`, `full_house`, `four_of_a_kind` and `straight_flush`.
   */
  category: "high_card" | "pair" | "two_pair" | "three_of_a_kind" | "straight" | "flush" | "full_house" | "four_of_a_kind" | "straight_flush";
  /** Whether the next card could give it a flush, with a card of its own. */
  flush_draw: boolean;
  /** How many ranks would give it a straight that the board would lack: 2 for an open-ended draw. */
  straight_draws: number;
}

/** The caller, and the only private cards in any reply. */
export interface You {
  /** The `host`, a `player` (also the host looking as a seat), or a `spectator`. */
  role: "host" | "player" | "spectator";
  /** The cards that only this seat may see, as dealt or as the game sorts them. */
  cards: string[];
  /** A player's seat. */
  seat?: number;
  /** In a game that ranks hands, the name of one's own so far. */
  hand?: string;
}

/** A card of the game's own. */
export interface Face {
  /** Its name, as every list of cards has it. */
  card: string;
  /** What it says. Plain text, in the table's language. */
  text: string;
}

/** A table as the caller may see it. */
export interface TableFields {
  /** Its unguessable id. Whoever has it can watch. */
  id: string;
  /** `waiting` for the first round, `playing` one, or `finished` with the last and between rounds. */
  status: "waiting" | "playing" | "finished";
  /** The `seq` of the latest event. */
  version: number;
  /** The number of the current or last round; 0 before the first. */
  round: number;
  /** When the table is deleted, unless it changes before then. */
  expires_at: string;
  /** The settings, with defaults filled in. */
  settings: Settings;
  /** Which of a seat's `drinks`, `chips` and `points` the game keeps. Show only those. */
  scores: ("drinks" | "chips" | "points")[];
  /** The match, once a round has begun, in a game that has them. */
  match?: Match;
  /** Who deals the current or last round. Absent when the house does. */
  dealer?: number;
  /** Whose move it is. Empty between rounds, and when it is no one seat's. */
  waiting_for: number[];
  /**
   * When the turn clock or the game's own timer runs out or, if neither is running, when the server
   * makes its next move. Between rounds, when the next starts by itself.
   */
  deadline?: string;
  /** Between rounds, why the next cannot start yet, as a plain sentence for players. */
  cannot_start?: string;
  /** The commitments to this round's shuffles and the next's. */
  shuffle: Shuffle;
  /** The open claims on seats, if there are any. */
  claims?: Claim[];
  /** The seats that a displaced token may take back, if there are any. */
  reclaimable?: number[];
  /** Those present and the latest to leave, up to 100, in playing order: left is the next one. */
  seats: Seat[];
  /** What newcomers send to `/v1/join`. For the host and the seats. */
  join_code?: string;
  /** Your app's own id for this table. For the host and the app. */
  external_id?: string;
  /** The text that you keep with this table. For the host and the app. */
  metadata?: string;
  /** Who the caller is, and what only the caller sees. */
  you: You;
  /** All that the caller may send now, apart from `abandon`, `say` and other seats' private actions. */
  actions: Action[];
  /** In a game with cards of its own: the text of each that the caller can see. */
  faces?: Face[];
}

/** A seat's credential. */
export interface SeatToken {
  /** Which seat. */
  seat: number;
  /** To send as `Authorization: Bearer`. It shows that seat's cards. */
  token: string;
}

/** A new table. Keep the tokens: only a retry of this request gives them again. */
export interface CreatedTable {
  /** The table as its host sees it. */
  table: Table;
  /** The host's token, to send as `Authorization: Bearer`. */
  host_token: string;
  /** A token for each seat that is not a bot. */
  seat_tokens: SeatToken[];
}

/** A table in words, in its language. Plain text, with line breaks. */
export interface Summary {
  /** The round, the score and whose turn it is. Safe to post for everyone. */
  text: string;
  /** For a seat: its cards, and what it can type now. Send it to that player alone. */
  private_text?: string;
}

/** A mark on one of an area's `cards`. */
export interface CardMark {
  /** Which card. */
  card: string;
  /**
   * `wild`, `active` (just played, or to be acted on) or `unused` (no part of a shown hand). Skip marks
   * that you do not know.
   */
  mark: string;
}

/** A fixed position in a row, which is drawn even when it is empty. */
export interface Slot {
  /** How many of the area's next cards lie here, each a little below the last. */
  size: number;
  /** Its name, such as a rank or a player's. */
  label?: string;
  /** A few more words. */
  note?: string;
  /**
   * `active`, `ruled_out` (its label cannot be the right answer), or `green`, `red` or `purple` (the
   * colour of its label).
   */
  mark?: string;
}

/** A place on the table, with the cards or the counters that lie there. */
export interface Area {
  /** Which place: one that events name, or another, such as `pot`. */
  place: string;
  /** Its name. Plain text, in the table's language. */
  label: string;
  /**
   * A `row` shows each card whole, and a `fan` overlaps them. A `pile` shows how many are face down, and
   * of the others only the last and any that are marked.
   */
  style: "row" | "fan" | "pile";
  /** The cards that the caller may see, oldest or leftmost first. */
  cards: string[];
  /** How many other cards it has, of which the caller sees only the backs. */
  face_down: number;
  /**
   * A letter for each card as it lies: `D` for a back, `U` for the next of `cards`, and `P` for the next
   * of `cards` where only the caller sees it.
   */
  order: string;
  /**
   * `active` (in play now), `next` (the next card comes from here), `minor` (a screen may leave it out),
   * `middle` (a seat's, but best drawn in the middle), `private` (a seat sees cards here that others do
   * not), `uncounted` (the game does not tell how many cards it has), or `green`, `red` or `purple` (the
   * colour of its label). Skip marks that you do not know.
   */
  marks: string[];
  /** The marks on single cards. */
  card_marks: CardMark[];
  /** Whose it is, if it is one seat's. */
  seat?: number;
  /** A few words, such as a bet or who can win a pot. Plain text. */
  note?: string;
  /** The chips that lie here. A screen that draws them can skip `note`. */
  chips?: number;
  /** The same, for drinks. */
  drinks?: number;
  /** If it has fixed positions: those, which share out its cards in order. */
  slots?: Slot[];
}

/** A few words to print on the table, or by a seat. */
export interface Note {
  /** Plain text, in the table's language. */
  text: string;
  /** `key` should stand out from `normal`. Everyone must react to an `alarm` at once, as in a race. */
  level: "normal" | "key" | "alarm";
}

/** What is written at one seat. */
export interface LayoutSeat {
  /** Its number. */
  seat: number;
  /** Its name, with a number if that name was taken. Plain text. */
  label: string;
  /** The scores that the game keeps, in words. */
  score: string;
  /** `turn`, `dealer`, `you`, `won`, or `out` (of this round). Skip marks that you do not know. */
  marks: string[];
  /** What else to say of it, the most important first. */
  notes: Note[];
}

/** What lies on a table, as the caller may see it. */
export interface Layout {
  /** The game's title. */
  title: string;
  /** Whose turn it is, or how the table stands between rounds. */
  status: string;
  /** Those of the current or last round, in the order in which to draw them. None before it. */
  areas: Area[];
  /** Those present or in that round, in playing order. */
  seats: LayoutSeat[];
  /** What to print in the middle of the table. */
  notes: Note[];
  /** Whether no move is awaited, and the round goes on at the table's `deadline`. */
  on_timer: boolean;
  /** In a game with cards of its own: the text of each that is in `areas`. */
  faces?: Face[];
}

/** How to play. */
export interface Help {
  /** Short paragraphs of plain text, in the table's language. */
  lines: string[];
}

/** Chips that one seat owes another. */
export interface Transfer {
  /** Who pays. */
  from_seat: number;
  /** Who is paid. */
  to_seat: number;
  /** How many chips. */
  amount: number;
  /** The same as a sentence, in plain text. */
  text: string;
}

/** Chips that a seat has won from the house, or lost to it. */
export interface HouseTransfer {
  /** Which seat. */
  seat: number;
  /** What the house pays it, or as a negative number takes from it. */
  amount: number;
  /** The same as a sentence, in plain text. */
  text: string;
}

/** What would make everyone level, counting finished rounds only. */
export interface Settlement {
  /** There are fewer than there are seats that have won or lost. */
  transfers: Transfer[];
  /** Each seat's net and who pays whom, for a chat. Plain text, with line breaks. */
  text: string;
  /** What remains after the `transfers`, in a game that the house plays. */
  with_house?: HouseTransfer[];
}

/** Changes to a table. What is left out stays, and null or `reset` restores a default. */
export interface TableChanges {
  /**
   * The game to play next: an `id` from `GET /v1/games`. `fuck_the_dealer`: Fuck the Dealer.
   * `good_bad_ugly`: The Good, the Bad and the Ugly. `good_bad_ugly_stud`: The Good, the Bad and the
   * Ugly stud. `kings_cup`: Kings Cup. `texas_holdem`: Texas hold'em. `president`: President. `cheat`:
   * Cheat. `hearts`: Hearts.
   */
  game?: GameId;
  /** House rules, by game. Only between rounds. */
  rules?: RulesChanges;
  /** Settings, which may change at any time. */
  settings?: SettingsChanges;
  /** Your app's own id for this table, such as a channel's. Only the host and the app see it. */
  external_id?: string;
  /** Any text of yours, of up to 2048 bytes. Only the host and the app see it. */
  metadata?: string;
  /**
   * What to restore to its default, as null would. Each is a setting, such as `turn_seconds`, a rule of
   * the table's game, such as `ace`, or a path in this body, such as `rules.GAME.ace`, `rules.GAME`,
   * `settings` or `metadata`, where `GAME` is a game's id.
   */
  reset?: string[];
}

/** The table was opened. */
export interface TableCreated {
  /**
   * Its first game. `fuck_the_dealer`: Fuck the Dealer. `good_bad_ugly`: The Good, the Bad and the Ugly.
   * `good_bad_ugly_stud`: The Good, the Bad and the Ugly stud. `kings_cup`: Kings Cup. `texas_holdem`:
   * Texas hold'em. `president`: President. `cheat`: Cheat. `hearts`: Hearts.
   */
  game: GameId;
  /** The SHA-256 of the first round's seed, in hex. */
  next_commitment: string;
}

/** The table moved to another game. */
export interface GameChanged {
  /**
   * The new game. `fuck_the_dealer`: Fuck the Dealer. `good_bad_ugly`: The Good, the Bad and the Ugly.
   * `good_bad_ugly_stud`: The Good, the Bad and the Ugly stud. `kings_cup`: Kings Cup. `texas_holdem`:
   * Texas hold'em. `president`: President. `cheat`: Cheat. `hearts`: Hearts.
   */
  game: GameId;
}

/** House rules changed. */
export interface RulesChanged {
  /**
   * Whose rules they are. `fuck_the_dealer`: Fuck the Dealer. `good_bad_ugly`: The Good, the Bad and the
   * Ugly. `good_bad_ugly_stud`: The Good, the Bad and the Ugly stud. `kings_cup`: Kings Cup.
   * `texas_holdem`: Texas hold'em. `president`: President. `cheat`: Cheat. `hearts`: Hearts.
   */
  game: GameId;
  /** The options that have new values. */
  changed: string[];
}

/** Settings changed. */
export interface SettingsChanged {
  /** The settings that have new values. */
  changed: string[];
}

/** Someone sat down. */
export interface SeatAdded {
  /** The new seat. */
  seat: number;
  /** Its name. */
  name: string;
  /** Whether the host may see and play it. */
  hosted: boolean;
  /** Whether the server plays it. */
  bot: boolean;
  /** Its chips. */
  chips: number;
  /** What texts call it, if its name was taken. */
  label?: string;
  /** Its drinks so far, if an old seat was given back. */
  drinks?: number;
  /** Its points so far, if an old seat that has some was given back. */
  points?: number;
}

/** Something about a seat changed. Only that field is present, with any that goes with it. */
export interface SeatChanged {
  /** Which seat. */
  seat: number;
  /** Its new name. */
  name?: string;
  /** Its new status: `in`, `sitting_out` of the coming rounds, or `left` the table. */
  status?: "in" | "sitting_out" | "left";
  /** Its new total of chips. */
  chips?: number;
  /** Its new place in `seats`. */
  position?: number;
  /** With `name`, what texts call it if that name was taken. */
  label?: string;
  /** Its new total of drinks. */
  drinks?: number;
  /** With `status`: it begins to wait for a place in the game, or stops. */
  waiting?: boolean;
  /** Its new total of points. */
  points?: number;
  /** With `chips`: how many of them a rebuy has just added. */
  added?: number;
  /** The chips that it has bought during this round, and gets when the round ends. */
  pending_chips?: number;
  /** True when it misses a blind, and for each hand that it waits out. False once it is clear. */
  owes_blind?: boolean;
  /** Whether it now waits for the big blind when it owes one. */
  wait_for_blind?: boolean;
  /**
   * With `name`. True if this line is no longer one person's, but adds up leavers that a full ledger has
   * forgotten.
   */
  merged?: boolean;
}

/** Someone left the table. */
export interface SeatLeft {
  /** Who did. */
  seat: number;
  /** Whether someone else removed them. */
  kicked: boolean;
  /** True if their `external_id` is refused from now on or, with none, the join code is new. */
  banned?: boolean;
  /** True if `free_idle_seats` removed them. */
  idle?: boolean;
}

/** The host issued a new token for a seat, which is hosted from now on. */
export interface TokenReplaced {
  /** Which seat. */
  seat: number;
}

/** A round began. */
export interface RoundStarted {
  /** Its number, from 1. */
  round: number;
  /**
   * Its game. `fuck_the_dealer`: Fuck the Dealer. `good_bad_ugly`: The Good, the Bad and the Ugly.
   * `good_bad_ugly_stud`: The Good, the Bad and the Ugly stud. `kings_cup`: Kings Cup. `texas_holdem`:
   * Texas hold'em. `president`: President. `cheat`: Cheat. `hearts`: Hearts.
   */
  game: GameId;
  /** Who plays, from the dealer's left. */
  players: number[];
  /** The SHA-256 of its seed, in hex. */
  commitment: string;
  /** The text that was mixed into its shuffles. */
  cut: string;
  /** Whether a `stack` moved cards to the top. */
  stacked: boolean;
  /** Whether its seed will be published, whatever the setting becomes. */
  reveal_seed: boolean;
  /** The SHA-256 of the next round's seed, in hex. */
  next_commitment: string;
  /** Who deals. Absent when the house does. */
  dealer?: number;
  /** True if its cards begin where the last round left them. */
  cards_kept?: boolean;
}

/** How a round went for one seat. */
export interface Result {
  /** Which seat. */
  seat: number;
  /** Its drinks in this round. */
  drinks: number;
  /** The chips that it won, or as a negative number lost, in this round. */
  chips: number;
  /** Its points in this round. Absent from events of earlier releases. */
  points?: number;
  /** Its place in this round, if the game gives one: 1 is first, and partners or ties share one. */
  standing?: number;
}

/** A round ended. */
export interface RoundEnded {
  /** Its number. */
  round: number;
  /**
   * Why. `abandoned`: it was abandoned. `all_killed`: the Ugly killed every hand. `bus_finished`: the
   * rider got every card of the bus right. `circle_used_up`: every card of Kings Cup was turned, under
   * rules with no cup. `deck_finished`: the last card is in the row. `kings_cup_drunk`: the cup of Kings
   * Cup was drunk. `last_claim_stood`: a player's last cards were not challenged, or were what they
   * claimed. `last_player`: one player was left in the hand. `not_enough_players`: too few players were
   * left. `one_player_left`: only one player still has cards. `rider_left`: the rider left the table.
   * `showdown`: the live hands were shown. `stock_ran_out`: the stock could not refill the bus.
   * `tricks_played`: every trick has been played.
   */
  reason: "abandoned" | "all_killed" | "bus_finished" | "circle_used_up" | "deck_finished" | "kings_cup_drunk" | "last_claim_stood" | "last_player" | "not_enough_players" | "one_player_left" | "rider_left" | "showdown" | "stock_ran_out" | "tricks_played" | (string & {});
  /** A line for each seat that was in it. */
  results: Result[];
  /** The SHA-256 of its seed, in hex. */
  commitment: string;
  /** The text that was mixed into its shuffles. */
  cut: string;
  /** Its seed in hex, if `reveal_seed` allows and no card of it is still to be dealt. */
  seed?: string;
  /**
   * Its game. Absent from events that release 1.0 stored. `fuck_the_dealer`: Fuck the Dealer.
   * `good_bad_ugly`: The Good, the Bad and the Ugly. `good_bad_ugly_stud`: The Good, the Bad and the
   * Ugly stud. `kings_cup`: Kings Cup. `texas_holdem`: Texas hold'em. `president`: President. `cheat`:
   * Cheat. `hearts`: Hearts.
   */
  game?: GameId;
  /** The chips that the house won, or as a negative number lost, if there were any. */
  house_chips?: number;
}

/** Time ran out. If it was the turn clock's, the house's move follows. */
export interface TimedOut {
  /** Who was late. Absent when it was no one seat's move. */
  seat?: number;
}

/** The deck was shuffled. */
export interface Shuffled {
  /** Which shuffle of the round this is, from 0. */
  number: number;
  /** The cards of the pack that were not in it, if none is a secret. */
  left_out: string[];
  /** In place of `left_out`, if some of those are face down: how many. */
  unnamed?: number;
  /** The whole pack, with each copy, if it is not the usual 52. */
  pack?: string[];
}

/**
 * Cards moved, or were turned face up where they lay. A round begins with its pack in the deck, unless
 * it has `cards_kept`.
 */
export interface CardsMoved {
  /**
   * Where they were. `bad_pile`: those of its bad pile. `board`: the face-up cards that every hand
   * shares. `bus`: its bus. `deck`: the cards still to be dealt. `discards`: the face-up discards.
   * `draw_off`: the cards drawn to break a tie for its bus. `good_pile`: the turned cards of its good
   * pile. `hand`: a seat's cards. `muck`: the hands that were thrown in. `out_of_play`: the cards that
   * take no further part in the round. `passed`: the cards that a seat has chosen to pass. `pile`: the
   * cards that have been played since the pile was last taken or cleared. `piles`: the drinking game's
   * face-down piles, dealt in turn to all three. `row`: the row of Fuck the Dealer. `table_cards`:
   * stud's Good, Bad and Ugly. `taken`: the tricks that a seat has taken. `trick`: the trick that is
   * being played. `ugly_pile`: those of its ugly pile.
   */
  from_place: "bad_pile" | "board" | "bus" | "deck" | "discards" | "draw_off" | "good_pile" | "hand" | "muck" | "out_of_play" | "passed" | "pile" | "piles" | "row" | "table_cards" | "taken" | "trick" | "ugly_pile" | (string & {});
  /**
   * Where they are now. `bad_pile`: those of its bad pile. `board`: the face-up cards that every hand
   * shares. `bus`: its bus. `deck`: the cards still to be dealt. `discards`: the face-up discards.
   * `draw_off`: the cards drawn to break a tie for its bus. `good_pile`: the turned cards of its good
   * pile. `hand`: a seat's cards. `muck`: the hands that were thrown in. `out_of_play`: the cards that
   * take no further part in the round. `passed`: the cards that a seat has chosen to pass. `pile`: the
   * cards that have been played since the pile was last taken or cleared. `piles`: the drinking game's
   * face-down piles, dealt in turn to all three. `row`: the row of Fuck the Dealer. `table_cards`:
   * stud's Good, Bad and Ugly. `taken`: the tricks that a seat has taken. `trick`: the trick that is
   * being played. `ugly_pile`: those of its ugly pile.
   */
  to_place: "bad_pile" | "board" | "bus" | "deck" | "discards" | "draw_off" | "good_pile" | "hand" | "muck" | "out_of_play" | "passed" | "pile" | "piles" | "row" | "table_cards" | "taken" | "trick" | "ugly_pile" | (string & {});
  /** How many cards moved, face up or not. */
  count: number;
  /** Those of them that are face up. */
  cards: string[];
  /** Whose cards they were, if they were a seat's. */
  from_seat?: number;
  /** Whose cards they are now, if they are a seat's. */
  to_seat?: number;
}

/** The deck changed hands within a round. */
export interface DealerChanged {
  /** Who deals now. Absent when the house does. */
  dealer?: number;
}

/** A seat made a guess. */
export interface Guessed {
  /** Who guessed. */
  seat: number;
  /** What was said. */
  guess: string;
  /** Whether it was right. */
  right: boolean;
  /** After a wrong guess that leaves another try: the card is `higher` or `lower` than the guess. */
  hint?: "higher" | "lower";
}

/** Drinks went on the ledger. */
export interface Drank {
  /** Who drinks. */
  seat: number;
  /** How many were added to the seat's `drinks`. */
  amount: number;
  /** What it would have been, if `max_drinks` lowered it. */
  uncapped?: number;
  /** The seat that gave them, if they were given. */
  given_by?: number;
}

/** A move was made, of which its game tells nothing more. */
export interface MoveMade {
  /** Whose it was, if it was a seat's. */
  seat?: number;
}

/** A seat passed to another token, and the one that held it has stopped working. */
export interface SeatResumed {
  /** Which seat. */
  seat: number;
  /** True if it was taken back while it held hidden cards, which its new token is not shown. */
  cards_withheld?: boolean;
}

/** The table has a new join code, which the host and the seats find in `join_code`. */
export interface JoinCodeChanged {
  /** Who changed it. Absent when the host did. */
  seat?: number;
}

/** The table's `external_id` or `metadata` changed. Only the host and the app see them. */
export interface DetailsChanged {
  /** Which of the two did. */
  changed: string[];
}

/** A rematch began. A `seat_changed` follows for each total that this changes. */
export interface LedgerReset {
  /** Whether drinks went back to 0. */
  drinks: boolean;
  /** Whether chips went back to `starting_chips`, and nets to 0. */
  chips: boolean;
  /** True if points went back to 0, so that the next round begins a match. */
  points?: boolean;
}

/** Rounds have stopped starting by themselves, until a person does something. */
export interface TableRested {
  /** How many went by with no person's move. */
  rounds: number;
}

/** A seat's line in the ledger. */
export interface Totals {
  /** Which seat. */
  seat: number;
  /** Its drinks over all rounds. */
  drinks: number;
  /** Its chips that are not wagered. */
  chips: number;
  /** Its points in this match. Absent from events of earlier releases. */
  points?: number;
}

/** A move was taken back. Its events stay in the log, and count for nothing. */
export interface MoveUndone {
  /** Whose move it was. */
  seat: number;
  /** Which move it was. */
  action: string;
  /** The `seq` of its first event. */
  first_seq: number;
  /** The `seq` of its last. */
  last_seq: number;
  /** Each line of the ledger that it had changed, as it is again. */
  totals: Totals[];
}

/** A move can no longer be taken back, since the time that its seat had for it has run out. */
export interface UndoLapsed {
  /** Whose move it was. */
  seat: number;
}

/** Someone asked to carry on in a seat from another device. The claim is in the table's `claims`. */
export interface SeatClaimed {
  /** Which seat. */
  seat: number;
  /** What the claimant's screen shows. */
  mark: string;
}

/** A claim was allowed or refused. A `seat_resumed` says when one that was allowed takes effect. */
export interface ClaimAnswered {
  /** The seat that was claimed. */
  seat: number;
  /** The claim's. */
  mark: string;
  /** The answer. */
  allow: boolean;
  /** Who gave it. Absent when the host did. */
  by_seat?: number;
}

/** A claim came to nothing: nobody answered in time, or its seat was settled in another way. */
export interface ClaimLapsed {
  /** The seat that was claimed. */
  seat: number;
  /** The claim's. */
  mark: string;
}

/** Points went on the ledger. */
export interface PointsScored {
  /** Whose they are. */
  seat: number;
  /** How many were added to the seat's `points`. It is negative if some were lost. */
  amount: number;
}

/** The house paid a seat some chips, or took some from it. */
export interface HouseSettled {
  /** Which seat. */
  seat: number;
  /** How many were added to the seat's `chips`. It is negative if the house took them. */
  amount: number;
}

/** A match begins, in a game that keeps points. A `seat_changed` follows for each seat that had some. */
export interface MatchStarted {
  /**
   * Its game. `fuck_the_dealer`: Fuck the Dealer. `good_bad_ugly`: The Good, the Bad and the Ugly.
   * `good_bad_ugly_stud`: The Good, the Bad and the Ugly stud. `kings_cup`: Kings Cup. `texas_holdem`:
   * Texas hold'em. `president`: President. `cheat`: Cheat. `hearts`: Hearts.
   */
  game: GameId;
}

/** The round that has just ended was the last of its match. The next `start` begins a new one. */
export interface MatchEnded {
  /**
   * Its game. `fuck_the_dealer`: Fuck the Dealer. `good_bad_ugly`: The Good, the Bad and the Ugly.
   * `good_bad_ugly_stud`: The Good, the Bad and the Ugly stud. `kings_cup`: Kings Cup. `texas_holdem`:
   * Texas hold'em. `president`: President. `cheat`: Cheat. `hearts`: Hearts.
   */
  game: GameId;
  /** The seats that won it. */
  winners: number[];
  /** How many rounds it took. */
  rounds: number;
}

/** An earlier round's seed is published, now that none of its cards can be dealt. */
export interface SeedRevealed {
  /** That round's number. */
  round: number;
  /** Its seed in hex. */
  seed: string;
}

/** A seat must give drinks or pass cards. */
export interface Owed {
  /** Who owes. */
  seat: number;
  /** The drinks to `give`, if drinks are owed. */
  drinks?: number;
  /** The cards to `pass`, if cards are owed. */
  cards?: string[];
}

/** The rider of the bus was decided. */
export interface BusBoarded {
  /** Who rides. */
  seat: number;
  /** How many cards that seat ended the piles with. */
  cards_held: number;
}

/** A betting round began. */
export interface BettingOpened {
  /** Which betting round of the hand, from 1. */
  number: number;
  /** Who is first, to act or to post the bring-in. */
  seat: number;
}

/** A seat put chips in. */
export interface Wagered {
  /** Who did. */
  seat: number;
  /**
   * A forced `ante`, `bring_in`, `small_blind` or `big_blind`, or a `bet`, `raise` or `call`. A seat
   * that owed a blind posts a `big_blind` too.
   */
  kind: "ante" | "bring_in" | "small_blind" | "big_blind" | "bet" | "raise" | "call";
  /** The seat's total for this betting round, or its ante. */
  amount: number;
  /** The chips that left its stack. */
  cost: number;
  /** Whether they were its last. */
  all_in: boolean;
}

/** A seat checked. */
export interface Checked {
  /** Who did. */
  seat: number;
}

/** A seat is out of the hand. */
export interface Folded {
  /** Who is. */
  seat: number;
  /** It `folded`, was `killed` by a rule of its game, `left` the table, or `mucked` a beaten hand. */
  why: "folded" | "killed" | "left" | "mucked";
}

/** Chips went back to a seat, because nobody called them or the round was abandoned. */
export interface ChipsReturned {
  /** Whose they are. */
  seat: number;
  /** How many. */
  amount: number;
}

/** A live hand was shown down. */
export interface HandShown {
  /** Whose it is. */
  seat: number;
  /** What it makes. */
  hand: PokerHand;
}

/** A seat took a pot, or a share of one. */
export interface PotWon {
  /** Who did. */
  seat: number;
  /** The chips that it took. */
  amount: number;
  /** 0 for the main pot, then 1 for the first side pot and so on. */
  pot: number;
}

/** The Good, the Bad or the Ugly takes effect. */
export interface TableCardTurned {
  /** The `good` makes its rank wild, the `bad` discards it, the `ugly` kills on it. */
  role: "good" | "bad" | "ugly";
  /** The rank that it acts on. */
  rank: string;
}

/** A seat poured into the cup. */
export interface KingsCupFilled {
  /** Who poured. */
  seat: number;
  /** The drinks that the cup now holds. */
  cup: number;
}

/** A seat turned the last cup card. Its drinks follow as `drank`. */
export interface KingsCupDrunk {
  /** Who drinks the cup. */
  seat: number;
  /** The drinks that it held. */
  cup: number;
}

/** A seat chose a mate. */
export interface DrinkingMateChosen {
  /** Who chose. */
  seat: number;
  /** Who drinks whenever that seat does. */
  mate: number;
}

/** Some seats drink only because they are mates of those who just drank. Their `drank` events follow. */
export interface MatesJoinedIn {
  /** The mates, and the mates of those. */
  seats: number[];
}

/** The drawer named the loser of a challenge that was played aloud. */
export interface SpokenChallengeLost {
  /** Who lost. */
  seat: number;
  /** Who turned the card. */
  named_by: number;
}

/** A race began, or a race card started the time of a running one again. */
export interface TapRaceStarted {
  /** How long there is to tap. */
  seconds: number;
  /** Who started it, unless a card did. */
  thumb_master?: number;
}

/** A seat tapped in a race. */
export interface TapCounted {
  /** Who tapped. */
  seat: number;
  /** Where it came, from 1. */
  place: number;
}

/** A race is over. */
export interface TapRaceEnded {
  /** Who lost. Empty if nobody tapped, or if it was called off. */
  losers: number[];
}

/** A seat made a rule for the rest of the round. */
export interface StandingRuleMade {
  /** Who made it. */
  seat: number;
  /** The rule, as it was written. Plain text. */
  text: string;
}

/** A seat passed its turn. */
export interface TurnPassed {
  /** Who did. */
  seat: number;
}

/** A seat played its last card. */
export interface WentOut {
  /** Who did. */
  seat: number;
  /** 1 for the first to do so. */
  standing: number;
}

/** A seat claimed a rank for the cards that it played face down. */
export interface RankClaimed {
  /** Whose claim it is. */
  seat: number;
  /** The rank that it named. */
  rank: string;
  /** How many cards it played. */
  count: number;
}

/** A claim was challenged, and its cards were turned up. */
export interface ClaimChallenged {
  /** Who challenged. */
  seat: number;
  /** Whose claim it was. */
  claimant: number;
  /** Whether the cards were as claimed. If so, the challenger takes the pile. */
  truthful: boolean;
}

/** Something that happened. It is the same for every reader. Skip types that you do not know. */
export interface EventFields {
  /** Its place in the table's log: 1, 2, 3 and so on, without gaps. */
  seq: number;
  /** When it happened. */
  at: string;
  /** A line for a chat. Plain text with names in it: escape it, never parse it. */
  text: string;
  /**
   * How much it matters: `key` tells who drinks or wins and why, `normal` is the rest of the story, and
   * a chat can skip what is `minor`. It is always sent.
   */
  level?: "key" | "normal" | "minor";
}

/** Some events, and the table as it is now. */
export interface Update {
  /** What happened, oldest first. */
  events: TableEvent[];
  /** The table now, even if later events are still to be read. */
  table: Table;
  /** What to send as `after` to go on from here. */
  next_after: number;
  /** What to send as `check` with that `after`. */
  next_check: string;
  /** Whether there are later events to read at once. */
  has_more: boolean;
  /** Whether events were missed, or some that you had are lost. If so, redraw from `table`. */
  reset: boolean;
  /** What lies on that table, for a reader that asked for it. */
  layout?: Layout;
}

/** What starts afresh. At least one must be true. */
export interface RematchRequest {
  /** Whether every seat's drinks go back to 0. */
  drinks?: boolean;
  /** Whether chips go back to the table's `starting_chips`, and nets to 0. */
  chips?: boolean;
  /** Whether every seat's points go back to 0, which drops the match. */
  points?: boolean;
}

/** A player arriving with a join code. */
export interface JoinRequest {
  /** The table's six-character `join_code`, in any case. */
  code: string;
  /** What the table calls this player. */
  name: string;
  /**
   * Your app's own id for this person. It is unique among those present, and shown only to the host and
   * that seat.
   */
  external_id?: string;
  /**
   * Among `friends`: claim the seat that has this name or label. With an app's key and an `external_id`:
   * give that user's seat a new token.
   */
  resume?: boolean;
}

/** A seat, with its new token. */
export interface Seated {
  /** The table as the caller sees it. */
  table: Table;
  /** The seat's number. */
  seat: number;
  /** The seat's token, to send as `Authorization: Bearer`. A bot has none. */
  token?: string;
  /** With a claim: what to show the claimant. The token opens nothing until the claim takes effect. */
  mark?: string;
}

/** Whether a claimant may have the seat. */
export interface ClaimAnswer {
  /** True to let them in. */
  allow: boolean;
  /** The `mark` of the claim that is meant. It is needed when a seat has several. */
  mark?: string;
}

/** Changes to a seat. What is left out stays. */
export interface SeatChanges {
  /** A new name. */
  name?: string;
  /** Whether to be left out, from the next round. False waits for a place if the game is full. */
  sitting_out?: boolean;
  /** The seat's new total, which counts as buying or cashing out. Host only, between rounds. */
  chips?: number;
  /** Its new place in the table's `seats` list, from 0. Host only, between rounds. */
  position?: number;
  /** The seat's new total of drinks. Host only. */
  drinks?: number;
  /** The seat's new points in this match. Host only. */
  points?: number;
  /** Whether, after missing a blind, to wait for the big blind. By default the seat posts one. */
  wait_for_blind?: boolean;
}

/** More chips for a seat. */
export interface Rebuy {
  /** How many chips to add to those that it has. */
  add: number;
  /** Refuse it with `stale_version`, unless the table is still at this `version`. */
  if_version?: number;
}

/** The body of `start`. */
export interface StartRoundRequest {
  /** Any text, mixed into the round's shuffles exactly as given. */
  cut?: string;
  /**
   * Who deals this round; later rounds go on from that seat. In a game that the house usually deals, the
   * dealer does not play. Host only.
   */
  dealer?: number;
  /** Gives a named dealer's job back to the house. Host only. */
  house_deals?: boolean;
  /**
   * At a `test` table: for each shuffle of the round, the cards to move to the top, first card first. A
   * card that is not in that shuffle is skipped. Host only.
   */
  stack?: string[][];
  /** The seat to act for. The host needs it only when several hosted seats could take this action. */
  seat?: number;
  /** In place of `seat`: the seat that has this id. */
  external_id?: string;
  /** Make the move only if the table's `version` is still this. */
  if_version?: number;
  /** Make the move only while the action with this `turn` is still offered. */
  if_turn?: string;
}

/** The body of `deal`. */
export interface DealRequest {
  /** The seat to act for. The host needs it only when several hosted seats could take this action. */
  seat?: number;
  /** In place of `seat`: the seat that has this id. */
  external_id?: string;
  /** Make the move only if the table's `version` is still this. */
  if_version?: number;
  /** Make the move only while the action with this `turn` is still offered. */
  if_turn?: string;
}

/** The body of `guess`. */
export interface GuessRequest {
  /**
   * One of the input's `choices`: a rank (`A`, `2` to `10`, `J`, `Q`, `K`), `red`, `black`, `higher`,
   * `lower`, `between`, `outside`, `clubs`, `diamonds`, `hearts` or `spades`.
   */
  guess: string;
  /** The seat to act for. The host needs it only when several hosted seats could take this action. */
  seat?: number;
  /** In place of `seat`: the seat that has this id. */
  external_id?: string;
  /** Make the move only if the table's `version` is still this. */
  if_version?: number;
  /** Make the move only while the action with this `turn` is still offered. */
  if_turn?: string;
}

/** The body of `flip`. */
export interface FlipRequest {
  /** The seat to act for. The host needs it only when several hosted seats could take this action. */
  seat?: number;
  /** In place of `seat`: the seat that has this id. */
  external_id?: string;
  /** Make the move only if the table's `version` is still this. */
  if_version?: number;
  /** Make the move only while the action with this `turn` is still offered. */
  if_turn?: string;
}

/** One seat's part of a split. */
export interface Gift {
  /** One of the input's `seats`. */
  to: number;
  /** How many that seat gets. */
  amount: number;
}

/** The body of `give`. */
export interface GiveDrinksRequest {
  /** Who gets how many, adding up to the action's `amount`. */
  drinks: Gift[];
  /** The seat to act for. The host needs it only when several hosted seats could take this action. */
  seat?: number;
  /** In place of `seat`: the seat that has this id. */
  external_id?: string;
  /** Make the move only if the table's `version` is still this. */
  if_version?: number;
  /** Make the move only while the action with this `turn` is still offered. */
  if_turn?: string;
}

/** The body of `pass`. */
export interface PassCardRequest {
  /** One of the input's `choices`, such as `10D`. */
  card: string;
  /** One of the input's `seats`. */
  to: number;
  /** The seat to act for. The host needs it only when several hosted seats could take this action. */
  seat?: number;
  /** In place of `seat`: the seat that has this id. */
  external_id?: string;
  /** Make the move only if the table's `version` is still this. */
  if_version?: number;
  /** Make the move only while the action with this `turn` is still offered. */
  if_turn?: string;
}

/** The body of `check`. */
export interface CheckRequest {
  /** The seat to act for. The host needs it only when several hosted seats could take this action. */
  seat?: number;
  /** In place of `seat`: the seat that has this id. */
  external_id?: string;
  /** Make the move only if the table's `version` is still this. */
  if_version?: number;
  /** Make the move only while the action with this `turn` is still offered. */
  if_turn?: string;
}

/** The body of `call`. */
export interface CallRequest {
  /** The seat to act for. The host needs it only when several hosted seats could take this action. */
  seat?: number;
  /** In place of `seat`: the seat that has this id. */
  external_id?: string;
  /** Make the move only if the table's `version` is still this. */
  if_version?: number;
  /** Make the move only while the action with this `turn` is still offered. */
  if_turn?: string;
}

/** The body of `fold`. */
export interface FoldRequest {
  /** The seat to act for. The host needs it only when several hosted seats could take this action. */
  seat?: number;
  /** In place of `seat`: the seat that has this id. */
  external_id?: string;
  /** Make the move only if the table's `version` is still this. */
  if_version?: number;
  /** Make the move only while the action with this `turn` is still offered. */
  if_turn?: string;
}

/** The body of `bet`. */
export interface BetRequest {
  /**
   * The seat's total for this betting round, from the input's `min` to its `max`. When absent, `min`.
   * The text `all in` is read as `max`.
   */
  amount?: number;
  /** The seat to act for. The host needs it only when several hosted seats could take this action. */
  seat?: number;
  /** In place of `seat`: the seat that has this id. */
  external_id?: string;
  /** Make the move only if the table's `version` is still this. */
  if_version?: number;
  /** Make the move only while the action with this `turn` is still offered. */
  if_turn?: string;
}

/** The body of `raise`. */
export interface RaiseBetRequest {
  /**
   * The seat's total for this betting round, from the input's `min` to its `max`. When absent, `min`.
   * The text `all in` is read as `max`.
   */
  amount?: number;
  /** The seat to act for. The host needs it only when several hosted seats could take this action. */
  seat?: number;
  /** In place of `seat`: the seat that has this id. */
  external_id?: string;
  /** Make the move only if the table's `version` is still this. */
  if_version?: number;
  /** Make the move only while the action with this `turn` is still offered. */
  if_turn?: string;
}

/** The body of `tap`. */
export interface TapRequest {
  /** The seat to act for. The host needs it only when several hosted seats could take this action. */
  seat?: number;
  /** In place of `seat`: the seat that has this id. */
  external_id?: string;
  /** Make the move only if the table's `version` is still this. */
  if_version?: number;
  /** Make the move only while the action with this `turn` is still offered. */
  if_turn?: string;
}

/** The body of `put_thumb_down`. */
export interface PutThumbDownRequest {
  /** The seat to act for. The host needs it only when several hosted seats could take this action. */
  seat?: number;
  /** In place of `seat`: the seat that has this id. */
  external_id?: string;
  /** Make the move only if the table's `version` is still this. */
  if_version?: number;
  /** Make the move only while the action with this `turn` is still offered. */
  if_turn?: string;
}

/** The body of `make_standing_rule`. */
export interface MakeStandingRuleRequest {
  /** The rule, on one line. An empty one is refused. */
  text?: string;
  /** The seat to act for. The host needs it only when several hosted seats could take this action. */
  seat?: number;
  /** In place of `seat`: the seat that has this id. */
  external_id?: string;
  /** Make the move only if the table's `version` is still this. */
  if_version?: number;
  /** Make the move only while the action with this `turn` is still offered. */
  if_turn?: string;
}

/** The body of `play`. */
export interface PlayCardsRequest {
  /** From the input's `choices`, such as `["7H", "7S"]`. */
  cards: string[];
  /** The rank to claim. It may be left out if the input has only one. */
  rank?: string;
  /** The seat to act for. The host needs it only when several hosted seats could take this action. */
  seat?: number;
  /** In place of `seat`: the seat that has this id. */
  external_id?: string;
  /** Make the move only if the table's `version` is still this. */
  if_version?: number;
  /** Make the move only while the action with this `turn` is still offered. */
  if_turn?: string;
}

/** The body of `play`. */
export interface PlayFaceDownRequest {
  /** From the input's `choices`. */
  cards: string[];
  /** The rank to claim. It may be left out if the input has only one. */
  rank?: string;
  /** The seat to act for. The host needs it only when several hosted seats could take this action. */
  seat?: number;
  /** In place of `seat`: the seat that has this id. */
  external_id?: string;
  /** Make the move only if the table's `version` is still this. */
  if_version?: number;
  /** Make the move only while the action with this `turn` is still offered. */
  if_turn?: string;
}

/** The body of `pass_turn`. */
export interface PassTurnRequest {
  /** The seat to act for. The host needs it only when several hosted seats could take this action. */
  seat?: number;
  /** In place of `seat`: the seat that has this id. */
  external_id?: string;
  /** Make the move only if the table's `version` is still this. */
  if_version?: number;
  /** Make the move only while the action with this `turn` is still offered. */
  if_turn?: string;
}

/** The body of `give_back`. */
export interface GiveBackRequest {
  /** As many of the input's `choices` as its `min`. */
  cards: string[];
  /** The seat to act for. The host needs it only when several hosted seats could take this action. */
  seat?: number;
  /** In place of `seat`: the seat that has this id. */
  external_id?: string;
  /** Make the move only if the table's `version` is still this. */
  if_version?: number;
  /** Make the move only while the action with this `turn` is still offered. */
  if_turn?: string;
}

/** The body of `challenge`. */
export interface ChallengeRequest {
  /** The seat to act for. The host needs it only when several hosted seats could take this action. */
  seat?: number;
  /** In place of `seat`: the seat that has this id. */
  external_id?: string;
  /** Make the move only if the table's `version` is still this. */
  if_version?: number;
  /** Make the move only while the action with this `turn` is still offered. */
  if_turn?: string;
}

/** The body of `pass_cards`. */
export interface PassCardsRequest {
  /** Three of the input's `choices`. */
  cards: string[];
  /** The seat to act for. The host needs it only when several hosted seats could take this action. */
  seat?: number;
  /** In place of `seat`: the seat that has this id. */
  external_id?: string;
  /** Make the move only if the table's `version` is still this. */
  if_version?: number;
  /** Make the move only while the action with this `turn` is still offered. */
  if_turn?: string;
}

/** The body of `undo`. */
export interface UndoRequest {
  /** The seat to act for. The host needs it only when several hosted seats could take this action. */
  seat?: number;
  /** In place of `seat`: the seat that has this id. */
  external_id?: string;
  /** Make the move only if the table's `version` is still this. */
  if_version?: number;
  /** Make the move only while the action with this `turn` is still offered. */
  if_turn?: string;
}

/** The body of `abandon`. */
export interface AbandonRoundRequest {
  /** The seat to act for. The host needs it only when several hosted seats could take this action. */
  seat?: number;
  /** In place of `seat`: the seat that has this id. */
  external_id?: string;
  /** Make the move only if the table's `version` is still this. */
  if_version?: number;
  /** Make the move only while the action with this `turn` is still offered. */
  if_turn?: string;
}

/** The body of `say`. */
export interface SayRequest {
  /** The message, as it was typed. */
  text: string;
  /**
   * The chat bot's own name, in any case. A command for another name, as in `/start@WeatherBot`, is
   * chatter, and so is one for any name if this is absent.
   */
  bot_name?: string;
  /** The seat to act for. The host needs it only when several hosted seats could take this action. */
  seat?: number;
  /** In place of `seat`: the seat that has this id. */
  external_id?: string;
  /** Make the move only if the table's `version` is still this. */
  if_version?: number;
  /** Make the move only while the action with this `turn` is still offered. */
  if_turn?: string;
}

/** What the server sends on a socket. Skip types that you do not know. */
export interface SocketMessage {
  /** An `update` as on the stream, a move's `reply`, a `problem`, or a `heartbeat` on a quiet socket. */
  type: "update" | "reply" | "problem" | "heartbeat";
  /** With a move's `reply` or `problem`: that move's `id`. */
  id?: string;
  /** With `update`: the news. */
  update?: Update;
  /** With `reply`: a version that has the move, and that has been sent. */
  version?: number;
  /** With `problem`: the refusal. */
  problem?: Problem;
}

/** How a round went for one seat. */
export interface RoundResult {
  /** Which seat. */
  seat: number;
  /** Its name when the round ended. */
  name: string;
  /** Its drinks in this round. */
  drinks: number;
  /** The chips that it won, or as a negative number lost, in this round. */
  chips: number;
  /** Its points in this round. */
  points: number;
  /** Its place in this round, if the game gives one: 1 is first, and partners or ties share one. */
  standing?: number;
  /** Your app's id for this person, for the host and that seat only. */
  external_id?: string;
}

/** A round that is over. */
export interface PastRound {
  /** Its number, from 1. */
  round: number;
  /**
   * Its game. `fuck_the_dealer`: Fuck the Dealer. `good_bad_ugly`: The Good, the Bad and the Ugly.
   * `good_bad_ugly_stud`: The Good, the Bad and the Ugly stud. `kings_cup`: Kings Cup. `texas_holdem`:
   * Texas hold'em. `president`: President. `cheat`: Cheat. `hearts`: Hearts.
   */
  game: GameId;
  /** When it began. */
  started_at: string;
  /** When it ended. */
  ended_at: string;
  /**
   * Why it ended. `abandoned`: it was abandoned. `all_killed`: the Ugly killed every hand.
   * `bus_finished`: the rider got every card of the bus right. `circle_used_up`: every card of Kings Cup
   * was turned, under rules with no cup. `deck_finished`: the last card is in the row.
   * `kings_cup_drunk`: the cup of Kings Cup was drunk. `last_claim_stood`: a player's last cards were
   * not challenged, or were what they claimed. `last_player`: one player was left in the hand.
   * `not_enough_players`: too few players were left. `one_player_left`: only one player still has cards.
   * `rider_left`: the rider left the table. `showdown`: the live hands were shown. `stock_ran_out`: the
   * stock could not refill the bus. `tricks_played`: every trick has been played.
   */
  reason: "abandoned" | "all_killed" | "bus_finished" | "circle_used_up" | "deck_finished" | "kings_cup_drunk" | "last_claim_stood" | "last_player" | "not_enough_players" | "one_player_left" | "rider_left" | "showdown" | "stock_ran_out" | "tricks_played" | (string & {});
  /** The `seq` of its `round_started` event. */
  first_seq: number;
  /** The `seq` of its `round_ended` event. */
  last_seq: number;
  /** A line for each seat that was in it. */
  results: RoundResult[];
  /** If it ended a match: the seats that won that. */
  match_winners?: number[];
  /** The chips that the house won, or as a negative number lost, if there were any. */
  house_chips?: number;
  /** If a rematch followed it: which of `drinks`, `chips` and `points` began afresh. */
  rematch?: ("drinks" | "chips" | "points")[];
}

/** Some of a table's finished rounds. */
export interface RoundList {
  /** Newest first. */
  rounds: PastRound[];
  /** What to send as `cursor` for older ones, if there are any. */
  next_cursor?: string;
}

/** One of an app's tables, in short. */
export interface TableEntry {
  /** Its id. */
  id: string;
  /**
   * The game being played, or to be played next. `fuck_the_dealer`: Fuck the Dealer. `good_bad_ugly`:
   * The Good, the Bad and the Ugly. `good_bad_ugly_stud`: The Good, the Bad and the Ugly stud.
   * `kings_cup`: Kings Cup. `texas_holdem`: Texas hold'em. `president`: President. `cheat`: Cheat.
   * `hearts`: Hearts.
   */
  game: GameId;
  /** `waiting` for the first round, `playing` one, or `finished` with the last. */
  status: "waiting" | "playing" | "finished";
  /** The `seq` of its latest event. */
  version: number;
  /** The number of the current or last round; 0 before the first. */
  round: number;
  /** How many seats are present, bots included. */
  players: number;
  /** What newcomers send to `/v1/join`. */
  join_code: string;
  /** When it was created. */
  created_at: string;
  /** When it is deleted, unless it changes before then. */
  expires_at: string;
  /** Your app's own id for it. */
  external_id?: string;
  /** The text that you keep with it. */
  metadata?: string;
  /** The pool, if a quick match opened it. */
  pool?: string;
}

/** Some of an app's tables. */
export interface TableList {
  /** Newest first. */
  tables: TableEntry[];
  /** What to send as `cursor` for older ones. Absent on the last page. */
  next_cursor?: string;
}

/** News of one table: either some of its events, or that it was deleted. */
export interface Change {
  /** Which table. */
  table_id: string;
  /** The events, and the table as its host would see it now. */
  update?: Update;
  /** True if the table was deleted. */
  deleted?: boolean;
  /** In the webhook of a deletion: true if events before it were missed. */
  reset?: boolean;
}

/** Changes to an app's tables. */
export interface FeedPage {
  /** In order within each table. Neighbouring ones may have been merged. */
  changes: Change[];
  /** What to send as `cursor` to go on from here. */
  next_cursor: string;
  /** Whether there are later changes to read at once. */
  has_more: boolean;
  /** Whether any event was missed, or some that you had are lost. If so, list your tables. */
  reset: boolean;
}

/** Someone who wants a game with anyone. */
export interface MatchRequest {
  /** Your app's name for those who may be seated together, such as `holdem-en`. */
  pool: string;
  /** What the table calls this player. */
  name: string;
  /** Your app's own id for this person, who has at most one seat in a pool. */
  external_id: string;
  /**
   * The table to open if none in the pool has room. Unless its `settings` say otherwise, it holds the
   * game's most players, starts and deals by itself, has a turn clock, frees idle seats, keeps a
   * returner's score and admits only the app's joins.
   */
  table: TableRequest;
}

/** All is well. */
export interface Health {
  /** Always `ok`. */
  status: string;
}

/** A client's first message on a socket. With no `token`, it is a spectator's. */
export interface SocketOpening {
  /** The host's token, a seat's, or an app's key. */
  token?: string;
  /** Send the events after this `seq`: 0 for all, or the last `next_after`. Without it, none are sent. */
  after?: number;
  /** For the host: the hosted seat to see as, and to move for by default. */
  seat?: number;
  /** In place of `seat`: the seat that has this id. */
  external_id?: string;
  /**
   * The `next_check` that came with that `after`. With it, a log that has been rewritten gives a
   * `reset`, and a long poll returns at once if who is `connected` has changed since.
   */
  check?: string;
  /** Whether each update should have the table's `layout`. Default: false. */
  layout?: boolean;
}

/** The body that the action takes over HTTP: these fields, and one for each of its `inputs`. */
export interface MoveBody {
  /** The seat to act for. The host needs it only when several hosted seats could take this action. */
  seat?: number;
  /** In place of `seat`: the seat that has this id. */
  external_id?: string;
  /** Make the move only if the table's `version` is still this. */
  if_version?: number;
  /** Make the move only while the action with this `turn` is still offered. */
  if_turn?: string;
}

/** A move on a socket. A client may also send `{"type": "ping"}`, which is answered with a heartbeat. */
export interface SocketMove {
  /** Any text, which comes back in the `reply` or `problem`. */
  id: string;
  /** Any game's move, or `start`, `abandon`, `undo` or `say`. */
  action: string;
  /** An idempotency key, which is the same as HTTP's `Idempotency-Key`. */
  key?: string;
  /** The move's fields. */
  body?: MoveBody;
}

/** What the server POSTs to an app's webhook URL. Answer with any 2xx status within 15 seconds. */
export interface Webhook {
  /** `table.changed` or `table.deleted`. */
  type: "table.changed" | "table.deleted";
  /** When the last of its events happened, or the table was deleted. */
  timestamp: string;
  /** The change, as in the feed. */
  data: Change;
}

export interface KnownGames {
  fuck_the_dealer: {
    state: FuckTheDealerState;
    rules: FuckTheDealerRules;
  };
  good_bad_ugly: {
    state: GoodBadUglyState;
    rules: GoodBadUglyRules;
  };
  good_bad_ugly_stud: {
    state: GoodBadUglyStudState;
    rules: GoodBadUglyStudRules;
  };
  kings_cup: {
    state: KingsCupState;
    rules: KingsCupRules;
  };
  texas_holdem: {
    state: TexasHoldemState;
    rules: TexasHoldemRules;
    private: TexasHoldemPrivateState;
  };
  president: {
    state: PresidentState;
    rules: PresidentRules;
  };
  cheat: {
    state: CheatState;
    rules: CheatRules;
  };
  hearts: {
    state: HeartsState;
    rules: HeartsRules;
  };
}

export interface KnownEvents {
  /** The table was opened. */
  table_created: TableCreated;
  /** The table moved to another game. */
  game_changed: GameChanged;
  /** House rules changed. */
  rules_changed: RulesChanged;
  /** Settings changed. */
  settings_changed: SettingsChanged;
  /** Someone sat down. */
  seat_added: SeatAdded;
  /** Something about a seat changed. Only that field is present, with any that goes with it. */
  seat_changed: SeatChanged;
  /** Someone left the table. */
  seat_left: SeatLeft;
  /** The host issued a new token for a seat, which is hosted from now on. */
  token_replaced: TokenReplaced;
  /** A round began. */
  round_started: RoundStarted;
  /** A round ended. */
  round_ended: RoundEnded;
  /** Time ran out. If it was the turn clock's, the house's move follows. */
  timed_out: TimedOut;
  /** The deck was shuffled. */
  shuffled: Shuffled;
  /**
   * Cards moved, or were turned face up where they lay. A round begins with its pack in the deck, unless
   * it has `cards_kept`.
   */
  cards_moved: CardsMoved;
  /** The deck changed hands within a round. */
  dealer_changed: DealerChanged;
  /** A seat made a guess. */
  guessed: Guessed;
  /** Drinks went on the ledger. */
  drank: Drank;
  /** A move was made, of which its game tells nothing more. */
  move_made: MoveMade;
  /** A seat passed to another token, and the one that held it has stopped working. */
  seat_resumed: SeatResumed;
  /** The table has a new join code, which the host and the seats find in `join_code`. */
  join_code_changed: JoinCodeChanged;
  /** The table's `external_id` or `metadata` changed. Only the host and the app see them. */
  details_changed: DetailsChanged;
  /** A rematch began. A `seat_changed` follows for each total that this changes. */
  ledger_reset: LedgerReset;
  /** Rounds have stopped starting by themselves, until a person does something. */
  table_rested: TableRested;
  /** A move was taken back. Its events stay in the log, and count for nothing. */
  move_undone: MoveUndone;
  /** A move can no longer be taken back, since the time that its seat had for it has run out. */
  undo_lapsed: UndoLapsed;
  /** Someone asked to carry on in a seat from another device. The claim is in the table's `claims`. */
  seat_claimed: SeatClaimed;
  /** A claim was allowed or refused. A `seat_resumed` says when one that was allowed takes effect. */
  claim_answered: ClaimAnswered;
  /** A claim came to nothing: nobody answered in time, or its seat was settled in another way. */
  claim_lapsed: ClaimLapsed;
  /** Points went on the ledger. */
  points_scored: PointsScored;
  /** The house paid a seat some chips, or took some from it. */
  house_settled: HouseSettled;
  /** A match begins, in a game that keeps points. A `seat_changed` follows for each seat that had some. */
  match_started: MatchStarted;
  /** The round that has just ended was the last of its match. The next `start` begins a new one. */
  match_ended: MatchEnded;
  /** An earlier round's seed is published, now that none of its cards can be dealt. */
  seed_revealed: SeedRevealed;
  /** A seat must give drinks or pass cards. */
  owed: Owed;
  /** The rider of the bus was decided. */
  bus_boarded: BusBoarded;
  /** A betting round began. */
  betting_opened: BettingOpened;
  /** A seat put chips in. */
  wagered: Wagered;
  /** A seat checked. */
  checked: Checked;
  /** A seat is out of the hand. */
  folded: Folded;
  /** Chips went back to a seat, because nobody called them or the round was abandoned. */
  chips_returned: ChipsReturned;
  /** A live hand was shown down. */
  hand_shown: HandShown;
  /** A seat took a pot, or a share of one. */
  pot_won: PotWon;
  /** The Good, the Bad or the Ugly takes effect. */
  table_card_turned: TableCardTurned;
  /** A seat poured into the cup. */
  kings_cup_filled: KingsCupFilled;
  /** A seat turned the last cup card. Its drinks follow as `drank`. */
  kings_cup_drunk: KingsCupDrunk;
  /** A seat chose a mate. */
  drinking_mate_chosen: DrinkingMateChosen;
  /** Some seats drink only because they are mates of those who just drank. Their `drank` events follow. */
  mates_joined_in: MatesJoinedIn;
  /** The drawer named the loser of a challenge that was played aloud. */
  spoken_challenge_lost: SpokenChallengeLost;
  /** A race began, or a race card started the time of a running one again. */
  tap_race_started: TapRaceStarted;
  /** A seat tapped in a race. */
  tap_counted: TapCounted;
  /** A race is over. */
  tap_race_ended: TapRaceEnded;
  /** A seat made a rule for the rest of the round. */
  standing_rule_made: StandingRuleMade;
  /** A seat passed its turn. */
  turn_passed: TurnPassed;
  /** A seat played its last card. */
  went_out: WentOut;
  /** A seat claimed a rank for the cards that it played face down. */
  rank_claimed: RankClaimed;
  /** A claim was challenged, and its cards were turned up. */
  claim_challenged: ClaimChallenged;
}

export interface KnownMoves {
  /** Start a round */
  start: StartRoundRequest;
  /** Deal what comes next */
  deal: DealRequest;
  /** Make a guess */
  guess: GuessRequest;
  /** Turn the next card */
  flip: FlipRequest;
  /** Give the drinks that a seat owes */
  give: GiveDrinksRequest;
  /** Pass a card that a seat owes */
  pass: PassCardRequest;
  /** Check to the next player */
  check: CheckRequest;
  /** Call the bet */
  call: CallRequest;
  /** Fold the hand */
  fold: FoldRequest;
  /** Open the betting */
  bet: BetRequest;
  /** Raise the bet */
  raise: RaiseBetRequest;
  /** Tap in a race */
  tap: TapRequest;
  /** Start the thumb master's race */
  put_thumb_down: PutThumbDownRequest;
  /** Make a rule for the rest of the round */
  make_standing_rule: MakeStandingRuleRequest;
  /** Play cards */
  play: PlayCardsRequest;
  /** Pass the turn */
  pass_turn: PassTurnRequest;
  /** Give back cards for a tribute */
  give_back: GiveBackRequest;
  /** Challenge the last claim */
  challenge: ChallengeRequest;
  /** Pass three cards */
  pass_cards: PassCardsRequest;
  /** Take back the last move */
  undo: UndoRequest;
  /** Abandon the round */
  abandon: AbandonRoundRequest;
  /** Make a move in words */
  say: SayRequest;
}
