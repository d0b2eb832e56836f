// Written from messages.py by `python -m scripts.message_types`.

export interface BrowserState { type: "BrowserState"; today: string; games: string }
export interface Go { type: "Go"; address: string; entry: string }
export interface Open { type: "Open"; address: string; version: string; save: string }
export interface DrawCovers { type: "DrawCovers" }
export interface RecordsLoaded { type: "RecordsLoaded"; records: string; through: number }
export type ToKernel = BrowserState | Go | Open | DrawCovers | RecordsLoaded;

export interface Ack { type: "Ack"; serial: string }
export interface Fetch { type: "Fetch"; address: string; entry: string }
export type ToBrowser = Ack | Fetch;

export interface RecordChange { number: number; merge: "set" | "set_once" | "raise_to" | "lower_to" | "include"; name: string; value: string }
export interface StoredGame { id: string; identity: string; version: string; branches: string[]; kind: string; progress: number; finished: boolean }
export interface ShareCard { label: string; occasion: string; title: string; html: string; text: string; link: [string, string] | null; is_daily: boolean }
export interface TitleBar { title: string; text: string; share: ShareCard | null }
export interface ArcadeLocation { address: string; bar: TitleBar | null; refusal: string }
export interface ArcadeTraits { anonymous: boolean; first: string; kinds: string[]; covers: [string, string][]; front: string; location: ArcadeLocation; record_changes: RecordChange[] }
