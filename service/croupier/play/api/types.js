// The parts of /openapi.json that this page reads.

/**
 * @typedef {string | number | boolean} Value
 * @typedef {Record<string, Value | undefined>} Values
 *
 * @typedef {object} Option
 * @property {string} name
 * @property {string} description
 * @property {string} type
 * @property {{min: number, max: number, choices?: number[], default?: number}} [integer]
 * @property {{default?: boolean}} [boolean]
 * @property {{default: string, choices?: string[], max_length?: number}} [string]
 *
 * @typedef {object} Game
 * @property {string} id
 * @property {string} title
 * @property {string} summary
 * @property {number} min_players
 * @property {number} max_players
 * @property {Option[]} options
 *
 * @typedef {{games: Game[], settings: Option[]}} Catalog
 *
 * @typedef {object} Seat
 * @property {number} seat
 * @property {string} name
 * @property {string} status
 * @property {boolean} hosted
 * @property {boolean} bot
 * @property {number} drinks
 * @property {number} chips
 *
 * @typedef {object} Action
 * @property {string} action
 * @property {string} prompt
 * @property {number} [seat]
 * @property {string[]} [choices]
 * @property {number} [amount]
 * @property {number[]} [targets]
 * @property {string[]} [cards]
 * @property {number} [min]
 * @property {number} [max]
 *
 * @typedef {{role: string, cards: string[], seat?: number, hand?: string}} You
 *
 * @typedef {object} Table
 * @property {string} id
 * @property {string} game
 * @property {string} status
 * @property {number} version
 * @property {number} round
 * @property {string} [join_code]
 * @property {Values & {unit: string, turn_seconds?: number}} settings
 * @property {Record<string, Values>} rules
 * @property {Seat[]} seats
 * @property {number} [dealer]
 * @property {number[]} waiting_for
 * @property {string} [deadline]
 * @property {Record<string, unknown>} state
 * @property {Record<string, string>} shuffle
 * @property {You} you
 * @property {Action[]} actions
 *
 * @typedef {object} TableEvent
 * @property {number} seq
 * @property {string} type
 * @property {string} text
 * @property {{seat: number, amount: number}} [drank]
 * @property {{seat: number, guess: string, right: boolean}} [guessed]
 * @property {{seat: number, kind: string}} [wagered]
 * @property {{seat: number}} [checked]
 *
 * @typedef {{events: TableEvent[], table: Table, next_after: number, reset: boolean}} Update
 */

export {};
