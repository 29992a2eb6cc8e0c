// The messages between the page and its worker. The other sides of some are in host/input.rs and host/page.rs.

type Point = [number, number];

export type PageEvent =
  | { type: "size"; sizePx: Point; pxPerPoint: number }
  | { type: "focus"; isFocused: boolean }
  | {
      type: "modifiers";
      alt: boolean;
      ctrl: boolean;
      shift: boolean;
      meta: boolean;
      isMac: boolean;
    }
  | { type: "key"; key: string; code: string; isDown: boolean }
  | { type: "text" | "paste"; text: string }
  | { type: "copy" | "cut" | "leave" | "unplugged" }
  | { type: "move"; at: Point }
  | { type: "button"; at: Point; button: number; isDown: boolean }
  | { type: "touch"; at: Point; id: number; phase: "start" | "move" | "end" | "cancel" }
  | { type: "wheel"; by: Point; isInLines: boolean }
  | { type: "zoom"; factor: number }
  | { type: "pad"; player: number; name: string; level: number };

export type Send = (event: PageEvent) => void;

/** `visit` counts the user's own changes of address, so that news from before one can be dropped. */
export type ToWorker =
  | { type: "start"; canvas: OffscreenCanvas; fragment: string }
  | { type: "input"; event: PageEvent }
  | { type: "goTo"; fragment: string; visit: number }
  | { type: "open"; name: string; files: Map<string, File> }
  | { type: "warn"; message: string }
  | { type: "hidden"; isHidden: boolean }
  | { type: "lookUp"; text: string };

export interface Looks {
  title: string;
  cursor: string;
  isTyping: boolean;
  isAtTerminal: boolean;
  hasUnsavedText: boolean;
  isResting: boolean;
}

export interface Found {
  name: string;
  summary: string;
  tables: { caption: string; columns: string[]; rows: string[][]; hasLinks: boolean }[];
}

export interface SoundOrder {
  speaker: string;
  order: string;
  samples: Float32Array<ArrayBuffer>;
  level: number;
}

export type ToPage =
  | ({ type: "looks" } & Looks)
  | { type: "address"; fragment: string; left: string | null; visit: number }
  | { type: "copy"; text: string }
  | { type: "toggleFullScreen" | "pickFile" | "noWebGpu" }
  | { type: "loading"; share: number | null; trouble: string }
  | { type: "saving"; isSaving: boolean }
  | { type: "download"; name: string; file: Blob }
  | ({ type: "sound" } & SoundOrder)
  | { type: "found"; found: Found }
  | { type: "failure"; message: string };

export interface ToHelper {
  module: WebAssembly.Module;
  catalogue: Uint8Array;
  files: Map<string, Uint8Array>;
  question: string;
}

export type FromHelper =
  | { type: "progress"; shareDone: number }
  | { type: "download"; name: string; file: Blob }
  | { type: "answer"; answer: string };
