// Written from messages.py by `python -m scripts.message_types`.

export interface Stage { type: "Stage"; size: XY; density: number; fresh: boolean }
export interface Hover { type: "Hover"; point: XY | null; button: "left" | "right" | null }
export interface Prefetch { type: "Prefetch"; points: XY[]; token: string }
export interface Click { type: "Click"; point: XY; button: "left" | "right" | "drag"; render_id: number; backlog: number }
export interface Key { type: "Key"; key: string; render_id: number }
export interface Use { type: "Use"; id: string; value: string | number | null }
export interface Piece { type: "Piece"; purpose: "upload" | "resume"; id: string; first: boolean; last: boolean }
export interface Tick { type: "Tick"; render_id: number }
export interface CatchUp { type: "CatchUp" }
export interface Dismiss { type: "Dismiss" }
export interface RecordsLoaded { type: "RecordsLoaded"; records: string; through: number }
export type ToKernel = Stage | Hover | Prefetch | Click | Key | Use | Piece | Tick | CatchUp | Dismiss | RecordsLoaded;

export interface Ack { type: "Ack"; serial: string }
export interface Behind { type: "Behind" }
export interface StoreBackup { type: "StoreBackup"; name: string; kind: string; identity: string; branch: string; unchanged: boolean; started: boolean; finished: boolean; progress: number; unit: string; merges: boolean; personal: boolean; owner: string; replaces: string; shared: number; rest: string }
export interface Prefetched { type: "Prefetched"; points: XY[]; token: string }
export type ToBrowser = Ack | Behind | StoreBackup | Prefetched;

export interface BannerData { title: string; text: string; controls: ControlData[]; cover: boolean; confetti: boolean; stars: number }
export interface Scene { render_id: number; title: string; help: string; prompt: string; goal: string; status: string; ground: string | null; dark: boolean; size: XY | null; follows: boolean; drag_paints: boolean; panel: boolean; prefetch: "click" | "hover" | null; epoch: number; double_click: number; pulse: string; marks: string; sparks: string | null; busy: boolean; tick: number | null; banner: BannerData | null }
export interface Hotspots { highlights: string[]; spots: [number, number, number, number, number, string, number][] }
export interface Notice { text: string; at: XY | null; time: number }
export interface RecordChange { number: number; merge: "set" | "set_once" | "raise_to" | "lower_to" | "include"; name: string; value: string }
export interface Ahead { token: string; point: XY; trigger: "hover" | "left" | "right"; controls: ControlData[] | null }
export interface BatchHeader { render_id?: number; still?: boolean; opening?: boolean; cues?: CueData[]; ahead?: Ahead; large?: boolean }
export interface Changes { base: number; version: number; edits: any[]; window: [number, number, number, number]; scale: number; cell_size: number }
export interface FrameTiming { render_id: number; lasts: number; left: number; box: number[]; cue: CueData | null; changes: Changes | null }
export interface Traits { canvas_id: string; anonymous: boolean; audible: boolean; scene: Scene | null; controls: ControlData[]; hotspots: Hotspots; aim: XY | null; spoken: string; notice: Notice | null; error: string; record_changes: RecordChange[] }

export type XY = [number, number];
export type CueData = [string, number];

export interface Button { kind: "Button"; label: string; svg?: string; icon?: string | null; key: string | null; tip: string; enabled: boolean; selected: boolean | null; style: string; id: string }
export interface Choice { kind: "Choice"; label: string; options: string[]; value: string; id: string }
export interface Slider { kind: "Slider"; label: string; value: number; low: number; high: number; labeled: boolean; readings: string[]; id: string }
export interface Entry { kind: "Entry"; label: string; value: string; tip: string; live: boolean; takes_typing: boolean; on_enter: string; wraps: boolean; id: string }
export interface Upload { kind: "Upload"; label: string; accept: string; icon: string; tip: string; style: string; id: string }
export interface Download { kind: "Download"; label: string; filename: string; text: string | null; icon: string; tip: string; style: string }
export interface Readout { kind: "Readout"; label: string; value: string; svg?: string; large: boolean; note: string; selected: boolean }
export interface Note { kind: "Note"; text: string; code: boolean; html: string }
export interface Row { kind: "Row"; controls: ControlData[]; footer: boolean; extra: boolean }
export type ControlData = Button | Choice | Slider | Entry | Upload | Download | Readout | Note | Row;
