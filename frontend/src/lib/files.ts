// One byte more than a world can have, which is enough for Go to refuse it.
const mostBytes = 32 * 2 ** 20 + 1;

/** Reads a file that the player picked, as base64. */
export function encodeWorldFile(file: File): Promise<string> {
  return new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve((reader.result as string).split(",")[1] ?? "");
    reader.onerror = () => reject(new Error(reader.error?.message));
    reader.readAsDataURL(file.slice(0, mostBytes));
  });
}
