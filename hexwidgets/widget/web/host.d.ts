// The parts of anywidget, ipywidgets and ipycanvas that the overlay uses.

import type { ToBrowser, ToKernel, Traits } from "./messages.js";

interface Signal {
  connect(slot: (sender: unknown, status: string) => void): void;
  disconnect(slot: (sender: unknown, status: string) => void): void;
}

export interface CanvasModel {
  canvas: HTMLCanvasElement;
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
