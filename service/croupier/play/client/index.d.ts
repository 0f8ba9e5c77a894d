import type * as Spec from "./spec.js";

export type * from "./spec.js";

/** `url` is the server's, such as `https://cards.example.com`. */
export function createClient(url: string, options?: ClientOptions): Client;

/** A new idempotency key, for a request that you want to be able to send again yourself. */
export function randomKey(): string;

export interface ClientOptions {
  /** For how many milliseconds a request is tried again. Default: 90,000. */
  retryFor?: number;
  /** How many milliseconds each try may take. Default: 10,000. */
  timeout?: number;
}

export interface MoveOptions extends ClientOptions {
  /** The idempotency key. By default each call has a new one, which all its tries share. */
  key?: string;
  /** Stops further tries, and rejects with an `AbortError`. What has been sent may still happen. */
  signal?: AbortSignal;
}

export interface EntryOptions extends MoveOptions {
  /** The host's token, a seat's, or an app's key. */
  token?: string;
  /** For a server that asks for one before it creates a table. */
  apiKey?: string;
}

export interface RequestOptions extends EntryOptions {
  body?: object;
}

export type Method = "GET" | "POST" | "PATCH" | "DELETE";

export interface Client {
  /** The games, and the options and settings that a table can have. */
  games(language?: string, options?: MoveOptions): Promise<Spec.GameList>;
  create(
    body: Spec.TableRequest,
    options?: EntryOptions,
  ): Promise<Spec.CreatedTable & { table: { join_code: string } }>;
  join(body: Spec.JoinRequest, options?: EntryOptions): Promise<Spec.Seated>;
  /**
   * Among friends, asks for a seat that is on another device, and waits until it has moved here. Show the
   * `mark` meanwhile. A claim that is turned down, or that lapses, is a `Refusal` with `unauthorized`.
   */
  claim(
    body: Omit<Spec.JoinRequest, "resume">,
    options?: EntryOptions & { onMark?: (mark: string) => void },
  ): Promise<Spec.Seated>;
  /** Keeps a table up to date until you `close` it, its token stops working, or it is deleted. */
  follow(tableId: string, options?: FollowOptions): LiveTable;
  /** Any other route that answers in JSON, with the same retries. `path` begins with `/v1`. */
  request<Reply = unknown>(method: Method, path: string, options?: RequestOptions): Promise<Reply>;
  /** The server's time in milliseconds, to compare with a `deadline`. A phone's own clock may be wrong. */
  now(): number;
}

export interface FollowOptions {
  /** Without one you are a spectator. */
  token?: string;
  /** For the host: the hosted seat to see as, and to move for unless a move names another. */
  seat?: number;
  /** In place of `seat`: the seat that has this id. */
  external_id?: string;
  /** Whether the snapshot should have the table's `layout`. Default: false. */
  layout?: boolean;
  /** How many of the latest events the snapshot has. Default: 100. */
  history?: number;
  /** Called with each change, after the subscribers. It gets every new event once, in order. */
  onUpdate?: (update: Spec.Update) => void;
  /** Begins with the events after this `seq`: 0 for all. By default, those from now on are new. */
  after?: number;
  /** The milliseconds of quiet before a line is tested, and that it then has to answer. Default: 8,000. */
  patience?: number;
  /** Closes it. */
  signal?: AbortSignal;
}

/** It is never changed: each change makes a new one. */
export interface Snapshot {
  /** Absent until it has first been read. */
  readonly table?: Table;
  readonly layout?: Spec.Layout;
  /** The latest events, oldest first. */
  readonly events: readonly TableEvent[];
  /** Whether changes are arriving. While it is false, the table may be out of date. */
  readonly connected: boolean;
  /** Whether it has stopped for good. */
  readonly closed: boolean;
  /**
   * Why it stopped, unless you closed it: a `Refusal`, such as `unauthorized` or `table_not_found`. Until the
   * table has first been read, why the last try failed.
   */
  readonly error?: Error & Partial<Refusal>;
}

export type ReadSnapshot = Snapshot & { readonly table: Table };

/** Its functions need no `this`, so they can be passed around. */
export interface LiveTable {
  getSnapshot: () => Snapshot;
  /** Calls `listener` now and after each change, until you call the function that this returns. */
  subscribe: (listener: (snapshot: Snapshot) => void) => () => void;
  /** The first snapshot that has a table and passes `test`. It rejects if the table is closed first. */
  until: (test: (snapshot: ReadSnapshot) => unknown) => Promise<ReadSnapshot>;
  /** Makes a move once, however often it must be sent. It resolves when the snapshot has it. */
  move: (move: Move, options?: MoveOptions) => Promise<void>;
  /** The same for one of the table's `actions`, with a value for each of its `inputs`. A late one is refused. */
  answer: (action: Spec.Action, values?: object, options?: MoveOptions) => Promise<void>;
  /** The same for one of an action's `buttons`. */
  press: (action: Spec.Action, button: Spec.Button, options?: MoveOptions) => Promise<void>;
  /** Any other route of this table, with its token. `tail` follows the table's path, as `/seats` does. */
  request: <Reply = unknown>(method: Method, tail: string, options?: RequestOptions) => Promise<Reply>;
  /** Connects afresh. A page does so by itself when it wakes. In React Native, call it from `AppState`. */
  reconnect: () => void;
  /** Stops following. Moves that are on their way go on. */
  close: () => void;
}

/** The server said no. Its `message` is the problem's `detail`, which is for developers. */
export class Refusal extends Error {
  constructor(problem: Refusal["problem"], retryAfter?: number);
  readonly status: number;
  /** What to branch on. It is absent only if a proxy answered in the server's place. */
  readonly code?: Spec.Problem["code"];
  /** A sentence for the player, in the table's language, if it is a refusal that a player can cause. */
  readonly text?: string;
  readonly problem: Partial<Spec.Problem> & { status: number };
  /** The seconds that the server asked you to wait, when that was longer than `retryFor` allows. */
  readonly retryAfter?: number;
}

/** No answer came within `retryFor`. The change may have been made, and the table will show whether it was. */
export class Unreachable extends Error {}

/** Add your own game here, as `my_game: { state: …; rules: …; private?: … }`, with `declare module`. */
export interface Games extends Spec.KnownGames {}

/** Add your own events here, each `type` with its details. */
export interface Events extends Spec.KnownEvents {}

/** Add your own moves here, each `action` with its fields. */
export interface Moves extends Spec.KnownMoves {}

/** It stands for any name that a later server, or another game, may send. No misspelt name matches it. */
declare enum Unlisted {
  Name = "a name that these types do not list",
}

export type { Unlisted };

export type GameId = keyof Games | Unlisted;

export type ActionName = keyof Moves | Unlisted;

/** A table of one game. `state` is empty until that game's first round. */
export type TableOf<Id extends keyof Games> = Spec.TableFields & {
  game: Id;
  rules: { [It in Id]: Games[Id]["rules"] };
  state: { [It in Id]?: Games[Id]["state"] };
  you: { state?: { [It in Id]: Games[Id] extends { private?: infer Own } ? Own : never } };
};

/** A table as the caller may see it. Check its `game`, and `state` and `rules` are that game's. */
export type Table =
  | { [Id in keyof Games]: TableOf<Id> }[keyof Games]
  | (Spec.TableFields & { game: Unlisted; rules: object; state: object; you: { state?: object } });

/** So that `event.drank?.amount` can be read from any event. */
type NoDetailsBut<Type> = { [Other in Exclude<keyof Events, Type>]?: undefined };

export type EventOf<Type extends keyof Events> = Spec.EventFields & { type: Type } & Pick<Events, Type> &
  NoDetailsBut<Type>;

/** Something that happened. Check its `type`, and the property of that name has its details. */
export type TableEvent =
  | { [Type in keyof Events]: EventOf<Type> }[keyof Events]
  | (Spec.EventFields & { type: Unlisted } & NoDetailsBut<Unlisted>);

/** An `action` with the fields of its body. */
export type Move = { [Name in keyof Moves]: { action: Name } & Moves[Name] & Spec.MoveBody }[keyof Moves];

/** House rules to change, by game. */
export type RulesChanges = Spec.KnownRulesChanges & {
  [Id in Exclude<keyof Games, keyof Spec.KnownGames>]?: Partial<Games[Id]["rules"]>;
};
