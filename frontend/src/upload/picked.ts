export interface Picked {
  path: string;
  file: File;
}

const USEFUL =
  /\.(s?vh?|svi|vhdl?|hex|v?mem|mif|dat|data|init|txt|bin|inc|h|json|toml|core|zip|tar|tgz|gz)$/i;
const ARCHIVE = /\.(zip|tar|tgz|gz)$/i;

const isSkipped = (name: string) => name.startsWith(".") || name === "node_modules";

/** A file that was chosen by itself is always sent. Of a folder, only what a design can use. */
export function useful(picked: Picked[]): Picked[] {
  return picked.filter(
    ({ path }) =>
      !path.includes("/") ||
      (USEFUL.test(path) && !ARCHIVE.test(path) && !path.split("/").some(isSkipped)),
  );
}

export function fromInput(files: File[]): Picked[] {
  return useful(files.map((file) => ({ path: file.webkitRelativePath || file.name, file })));
}

export async function fromDrop(transfer: DataTransfer): Promise<Picked[]> {
  // The browser empties the transfer once the event is over, so nothing is awaited before this.
  const items = [...transfer.items].map((item) => item.webkitGetAsEntry() ?? item.getAsFile());
  return useful((await Promise.all(items.map(walk))).flat());
}

async function walk(item: FileSystemEntry | File | null): Promise<Picked[]> {
  if (item === null || isSkipped(item.name)) return [];
  if (item instanceof File) return [{ path: item.name, file: item }];
  if (item.isFile) {
    const entry = item as FileSystemFileEntry;
    const file = await new Promise<File>((resolve, reject) => entry.file(resolve, reject));
    return [{ path: item.fullPath.slice(1), file }];
  }
  const reader = (item as FileSystemDirectoryEntry).createReader();
  const found: Picked[] = [];
  // Each call gives some of the entries, and an empty list at the end.
  for (;;) {
    const batch = await new Promise<FileSystemEntry[]>((resolve, reject) =>
      reader.readEntries(resolve, reject),
    );
    if (batch.length === 0) return found;
    found.push(...(await Promise.all(batch.map(walk))).flat());
  }
}
