import { postForm, session } from "../app/api.js";
import { iconButton } from "../ui/controls.js";
import { fill, foreign, h, set } from "../ui/dom.js";

let underWay = 0;
addEventListener("beforeunload", (event) => underWay && event.preventDefault());

/** Sends files one at a time, so that pages and progress keep their share of the connections. */
export function uploader(collectionId, onUploaded) {
  const element = h("ul.rows.uploads", { "aria-label": "Uploads" });
  let queue = Promise.resolve();

  async function upload(file, row, bar, tenant) {
    try {
      if (session.tenant !== tenant) throw new Error(`You are no longer signed in to ${tenant}.`);
      const limit = session.max_file_megabytes;
      if (file.size > limit * 2 ** 20) throw new Error(`A file may have at most ${limit} MB.`);
      onUploaded(await postForm("documents", { file, collection_id: collectionId }, (share) => (bar.value = share)));
      row.remove();
    } catch (error) {
      const fault = h("p.fault", { role: "alert" }, `Not uploaded. ${error.message}`);
      fill(
        row,
        h(".grow", h("p.title", foreign(file.name)), fault),
        iconButton("Dismiss", "close", () => row.remove()),
      );
    }
    underWay--;
  }

  function add(files) {
    const { tenant } = session;
    for (const file of files) {
      const bar = h("progress", { value: "0", "aria-label": "Uploaded" });
      const row = element.appendChild(
        h("li", h("p.title.grow", foreign(file.name)), h("span.small.muted", "Uploading"), bar),
      );
      underWay++;
      queue = queue.then(() => upload(file, row, bar, tenant));
    }
  }

  return { element, add };
}

export function acceptDrops(element, onFiles) {
  const hasFiles = (event) => event.dataTransfer.types.includes("Files");
  set(element, {
    ondragover: (event) => element.classList.toggle("dropping", hasFiles(event)),
    ondragleave: (event) => element.classList.toggle("dropping", element.contains(event.relatedTarget)),
    async ondrop(event) {
      element.classList.remove("dropping");
      const items = [...event.dataTransfer.items].filter((item) => item.kind === "file");
      const found = items.map((item) => {
        const entry = item.webkitGetAsEntry();
        return entry?.isDirectory ? filesIn(entry) : item.getAsFile();
      });
      onFiles((await Promise.all(found)).flat());
    },
  });
}

/** Without hidden files and Office's lock files. */
async function filesIn(folder) {
  const [reader, files] = [folder.createReader(), []];
  for (;;) {
    const entries = await new Promise((resolve) => reader.readEntries(resolve, () => resolve([])));
    if (!entries.length) return files;
    for (const entry of entries.filter(({ name }) => !/^(\.|~\$)/.test(name))) {
      files.push(...(entry.isDirectory ? await filesIn(entry) : await fileOf(entry)));
    }
  }
}

const fileOf = (entry) =>
  new Promise((resolve) =>
    entry.file(
      (file) => resolve([file]),
      () => resolve([]),
    ),
  );
