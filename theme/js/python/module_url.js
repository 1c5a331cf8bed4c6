/**
 * From disk, Chromium accepts a module from a data: URL but not from a blob: one.
 * @param {string | ArrayBuffer} file a URL, or the bytes themselves
 */
export function moduleUrl(file) {
  if (typeof file === "string") return file;
  return `data:text/javascript,${encodeURIComponent(new TextDecoder().decode(file))}`;
}
