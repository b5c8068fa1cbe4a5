/** A plain link cannot carry the token, so a file is fetched first and saved from memory. */
export function saveFile(content: Blob, name: string) {
  const href = URL.createObjectURL(content);
  Object.assign(document.createElement("a"), { href, download: name }).click();
  URL.revokeObjectURL(href);
}
