// Written from messages.py by `python -m scripts.message_types`.

export interface Look { type: "Look"; today: string; games: string }
export interface Go { type: "Go"; address: string; entry: string }
export interface Open { type: "Open"; address: string; entry: string; save: string }
export interface Paint { type: "Paint" }
export interface Recall { type: "Recall"; records: string; through: number }
export type ToKernel = Look | Go | Open | Paint | Recall;

export interface Ack { type: "Ack"; serial: string }
export interface Fetch { type: "Fetch"; address: string; entry: string }
export type ToBrowser = Ack | Fetch;

export interface RecordChange { number: number; merge: "set" | "set_once" | "raise_to" | "lower_to" | "include"; name: string; value: string }
export interface Kept { id: string; kind: string; progress: number; finished: boolean }
export interface Link { label: string; address: string; entry: string }
export interface GameCard { name: string; title: string; goal: string; progress: string[]; links: Link[]; intro: Link }
export interface Streak { words: string; week: [string, string][] }
export interface DailyCard { name: string; title: string; text: string; done: boolean; streak: Streak; link: Link }
export interface ResumeCard { name: string; text: string; link: Link }
export interface Front { games: GameCard[]; dailies: DailyCard[]; resumes: ResumeCard[] }
export interface Share { label: string; occasion: string; heading: string; title: string; symbols: string; lines: string[]; streak: Streak | null; code: string; text: string; links: Link[] }
export interface Bar { title: string; text: string; share: Share | null }
export interface Place { address: string; bar: Bar | null; refusal: string }
export interface Traits { anonymous: boolean; first: string; kinds: string[]; covers: [string, string][]; front: Front | null; place: Place; record_changes: RecordChange[] }
