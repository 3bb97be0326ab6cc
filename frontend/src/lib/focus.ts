/** An attachment that focuses a screen's main control when the screen appears. */
export function focus(element: HTMLElement): void {
  element.focus({ preventScroll: true });
}
