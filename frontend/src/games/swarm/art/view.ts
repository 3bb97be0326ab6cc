import type { Frame, Point } from "../scene.gen";

// The most of the field that the game sends.
const most = { width: 1280, height: 720 };

/** View is the part of the field on a screen. Its size is in pixels, and scale is pixels to a unit. */
export class View {
  readonly width: number;
  readonly height: number;
  readonly scale: number;
  readonly left: number;
  readonly top: number;

  constructor(frame: Frame, width: number, height: number, shake = 0) {
    const jolt = () => (Math.random() * 2 - 1) * shake;
    this.width = width;
    this.height = height;
    this.scale = Math.max(width / most.width, height / most.height);
    this.left = frame.cameraX - width / 2 / this.scale + jolt();
    this.top = frame.cameraY - height / 2 / this.scale + jolt();
  }

  x(onField: number): number {
    return (onField - this.left) * this.scale;
  }

  y(onField: number): number {
    return (onField - this.top) * this.scale;
  }

  sees({ x, y }: Point): boolean {
    return this.x(x) > 0 && this.x(x) < this.width && this.y(y) > 0 && this.y(y) < this.height;
  }
}
