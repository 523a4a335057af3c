// Files and links that carry the level elsewhere.

import { useSignal } from "@preact/signals";
import { Copy, Download } from "lucide-preact";
import { useEffect } from "preact/hooks";

import { analysis } from "../answers/analysis";
import { baseName, type Doc, rulesPath, withoutExtension } from "../document/doc";
import { doc } from "../document/history";
import { LONG_SECONDS, messageOf, quick, slow } from "../engine/client";
import { Button } from "../shell/button";
import { Dialog } from "../shell/dialog";
import { messages } from "../shell/language";
import { encodeLink, LinkError } from "./link";
import { withoutExtraFiles } from "./store";

const t = messages(
  {
    title: "Save and share",
    link: "A link that carries the whole level",
    carries: "Anyone who has the link can read these files:",
    copy: "Copy",
    copied: "Copied",
    tooLarge: "This level is too large for a link. Save its files instead.",
    faulty: "There is no link while the level cannot be read. Its files can still be saved.",
    files: "Files",
    command: "With the level and its rules in one folder, the command line gives the same verdict:",
  },
  {
    title: "저장과 공유",
    link: "레벨 전체를 담은 링크",
    carries: "링크를 가진 사람은 누구나 다음 파일을 읽을 수 있습니다:",
    copy: "복사",
    copied: "복사됨",
    tooLarge: "링크에 담기에는 레벨이 너무 큽니다. 파일로 저장해 주세요.",
    faulty: "읽을 수 없는 레벨은 링크를 만들 수 없습니다. 파일은 저장할 수 있습니다.",
    files: "파일",
    command: "레벨과 규칙 파일을 한 폴더에 두면 명령줄에서도 같은 판정이 나옵니다:",
  },
);

function download(
  path: string,
  content: Doc["files"][string],
  type = "application/octet-stream",
): void {
  const href = URL.createObjectURL(new Blob([content as BlobPart], { type }));
  Object.assign(document.createElement("a"), { href, download: baseName(path) }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

export const saveRules = () => download(rulesPath(doc.peek()), doc.peek().rules);

function Link() {
  const link = useSignal("");
  const fault = useSignal<"tooLarge" | "faulty" | undefined>(undefined);
  const paths = useSignal<string[]>([]);
  const isCopied = useSignal(false);
  useEffect(() => {
    const make = async () => {
      const linked = await withoutExtraFiles(doc.peek());
      await quick.call("validate", linked);
      paths.value = [...Object.keys(linked.files), ...(linked.rules ? [rulesPath(linked)] : [])];
      link.value = new URL(`#${await encodeLink(linked)}`, location.href).href;
    };
    make().catch((thrown) => (fault.value = thrown instanceof LinkError ? "tooLarge" : "faulty"));
  }, []);
  if (fault.value) return <p class="message fault">{t()[fault.value]}</p>;
  // Only a secure page has the clipboard. Elsewhere the link is left selected.
  const copy = async () => {
    document.querySelector<HTMLInputElement>("#link")?.select();
    await navigator.clipboard.writeText(link.value);
    isCopied.value = true;
  };
  return (
    <>
      <div class="row link">
        <input id="link" readOnly aria-label={t().link} value={link.value} />
        <Button
          class="primary"
          icon={Copy}
          label={isCopied.value ? t().copied : t().copy}
          onClick={() => void copy().catch(() => {})}
        />
      </div>
      <p class="faint">{t().carries}</p>
      <pre id="link-files" tabIndex={0}>
        {paths.value.join("\n")}
      </pre>
    </>
  );
}

export function SaveDialog() {
  const now = doc.value;
  const fault = useSignal("");
  const picture = `${withoutExtension(now.main)}.svg`;
  const savePicture = () =>
    slow.call("svg", now, Math.max(analysis.peek()?.seconds ?? 0, LONG_SECONDS)).then(
      (svg) => download(picture, svg, "image/svg+xml"),
      (thrown) => (fault.value = messageOf(thrown)),
    );
  return (
    <Dialog title={t().title}>
      <h3>{t().link}</h3>
      <Link key={now} />
      <h3>{t().files}</h3>
      <div class="row">
        {Object.entries(now.files).map(([path, content]) => (
          <Button
            key={path}
            icon={Download}
            label={baseName(path)}
            onClick={() => download(path, content)}
          />
        ))}
        {now.rules.trim() !== "" && (
          <Button icon={Download} label={baseName(rulesPath(now))} onClick={saveRules} />
        )}
        <Button icon={Download} label={baseName(picture)} onClick={() => void savePicture()} />
      </div>
      {fault.value && (
        <p class="message fault" role="alert">
          {fault.value}
        </p>
      )}
      {now.rules.trim() !== "" && (
        <p class="faint">
          {t().command} <code>keyway check</code>
        </p>
      )}
    </Dialog>
  );
}
