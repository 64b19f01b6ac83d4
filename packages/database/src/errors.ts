/** The store cannot be opened, read or written. It has been left as it was. */
export class StoreError extends Error {
  override readonly name: string = "StoreError";
}

export const SQLITE_BUSY = 5;

export function isLocked(error: unknown): boolean {
  const { errcode = 0 } = Object(error instanceof StoreError ? error.cause : error);
  // The higher bits say which lock it was.
  return (errcode & 0xff) === SQLITE_BUSY;
}

/** Runs `work`, and names the file and the cure in any error. */
export function onFile<T>(path: string, work: () => T): T {
  try {
    return work();
  } catch (cause) {
    if (cause instanceof StoreError) throw cause;
    const cure =
      "Check the disk and the permissions; if the file is damaged, restore it or move it aside.";
    throw new StoreError(`Cannot use ${path}: ${(cause as Error).message}. ${cure}`, { cause });
  }
}
