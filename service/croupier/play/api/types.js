// The parts of /openapi.json that this page reads.

/**
 * @typedef {Record<string, any>} Values
 *
 * @typedef {object} Option
 * @property {string} name
 * @property {string} label
 * @property {string} help
 * @property {boolean} [required]
 * @property {{value: string, label: string}[]} [values]
 * @property {{item: Option, max_items?: number, default_json?: string}} [array]
 * @property {{options: Option[]}} [object]
 * @property {string} type
 * @property {{min: number, max: number, choices?: number[], default?: number}} [integer]
 * @property {{default?: boolean}} [boolean]
 * @property {{default: string, choices?: string[], max_length?: number}} [string]
 *
 * @typedef {object} Game
 * @property {string} id
 * @property {string} title
 * @property {string} store_title
 * @property {string} summary
 * @property {number} min_players
 * @property {number} max_players
 * @property {string[]} scores
 * @property {Option[]} options
 *
 * @typedef {{games: Game[], settings: Option[]}} Catalog
 *
 * @typedef {object} Seat
 * @property {number} seat
 * @property {string} name
 * @property {string} label
 * @property {string} status
 * @property {boolean} hosted
 * @property {boolean} bot
 * @property {number} drinks
 * @property {number} chips
 * @property {number} points
 * @property {number} bought
 * @property {number} net
 * @property {string} [external_id]
 * @property {boolean} [waiting]
 * @property {number} [pending_chips]
 * @property {boolean} [owes_blind]
 * @property {boolean} [wait_for_blind]
 * @property {boolean} [merged]
 *
 * @typedef {{seat: number, mark: string, allowed: boolean, hosted: boolean}} Claim
 *
 * @typedef {object} Input
 * @property {string} field
 * @property {string} kind
 * @property {string[]} [choices]
 * @property {number[]} [seats]
 * @property {number} [min]
 * @property {number} [max]
 * @property {number} [total]
 * @property {string[]} [suggestions]
 * @property {string} [same]
 *
 * @typedef {object} Action
 * @property {string} action
 * @property {string} prompt
 * @property {number} [seat]
 * @property {Input[]} inputs
 * @property {{label: string}[]} buttons
 * @property {string} turn
 * @property {boolean} [optional]
 * @property {boolean} [private]
 * @property {string} [help]
 * @property {boolean} [interrupts]
 * @property {boolean} [all_in]
 *
 * @typedef {{role: string, cards: string[], seat?: number, hand?: string}} You
 * @typedef {{card: string, text: string}} Face
 *
 * @typedef {object} Table
 * @property {string} id
 * @property {string} game
 * @property {string} status
 * @property {number} version
 * @property {number} round
 * @property {string} [join_code]
 * @property {Values & {unit: string, language: string}} settings
 * @property {Record<string, Values>} rules
 * @property {string[]} scores
 * @property {{round: number, winners?: number[]}} [match]
 * @property {Seat[]} seats
 * @property {number} [dealer]
 * @property {number[]} waiting_for
 * @property {string} [deadline]
 * @property {string} [cannot_start]
 * @property {Record<string, unknown>} state
 * @property {Record<string, string>} shuffle
 * @property {Claim[]} [claims]
 * @property {number[]} [reclaimable]
 * @property {You} you
 * @property {Action[]} actions
 * @property {Face[]} [faces]
 *
 * @typedef {object} TableEvent
 * @property {number} seq
 * @property {string} type
 * @property {string} at
 * @property {string} level
 * @property {string} text
 * @property {{from_seat?: number, to_place: string, cards: string[]}} [cards_moved]
 * @property {{seat: number}} [folded]
 * @property {{round: number, players: number[]}} [round_started]
 * @property {{seat: number, kicked: boolean}} [seat_left]
 * @property {{changed: string[]}} [settings_changed]
 * @property {{first_seq: number, last_seq: number}} [move_undone]
 * @property {{results: {seat: number, chips: number}[]}} [round_ended]
 * @property {{seat: number, amount: number}} [drank]
 *
 * @typedef {{text: string, level: string}} Note
 * @typedef {{size: number, label?: string, note?: string, mark?: string}} Slot
 * @typedef {{seat: number, label: string, marks: string[], notes: Note[]}} LayoutSeat
 * @typedef {{areas: Area[], seats: LayoutSeat[], notes: Note[], on_timer: boolean, faces?: Face[]}} Layout
 *
 * @typedef {object} Area
 * @property {string} place
 * @property {number} [seat]
 * @property {string} label
 * @property {string} style
 * @property {string[]} cards
 * @property {number} face_down
 * @property {string} order
 * @property {string[]} marks
 * @property {{card: string, mark: string}[]} card_marks
 * @property {string} [note]
 * @property {number} [chips]
 * @property {number} [drinks]
 * @property {Slot[]} [slots]
 *
 * @typedef {object} Update
 * @property {TableEvent[]} events
 * @property {Table} table
 * @property {Layout} layout
 * @property {number} next_after
 * @property {string} next_check
 * @property {boolean} reset
 */

export {};
