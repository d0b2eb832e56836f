// The parts of anywidget, ipywidgets and ipycanvas that the overlay uses.

import type { BatchHeader, FrameTiming, ToBrowser, ToKernel, Traits } from "./messages.js";

interface Signal {
  connect(slot: (sender: unknown, status: string) => void): void;
  disconnect(slot: (sender: unknown, status: string) => void): void;
}

export interface Batch {
  header: BatchHeader;
  commands: Promise<DataView>;
  images: DataView[];
}

interface CanvasManager {
  currentProcessing: Promise<void>;
  on(event: "msg:custom", listener: (header: BatchHeader, buffers: DataView[]) => void): void;
  onCommand(header: BatchHeader, buffers: DataView[]): Promise<void>;
}

export interface CanvasModel {
  canvas: HTMLCanvasElement;
  widget_manager: Model["widget_manager"];
  get(name: "_canvas_manager"): CanvasManager;
  sleep(frame: FrameTiming): Promise<void>;
  syncViews(): Promise<void>;
}

export interface Model {
  get<Name extends keyof Traits>(name: Name): Traits[Name];
  on(event: `change:${keyof Traits}`, listener: () => void): void;
  on(event: "msg:custom", listener: (message: ToBrowser) => void): void;
  send(message: ToKernel & { serial: string }, callbacks: undefined, buffers: ArrayBuffer[]): void;
  widget_manager: {
    kernel?: Record<string, Signal | undefined>;
    get_model(id: string): Promise<CanvasModel>;
  };
}
