import { ClipboardPaste, Download, LayoutGrid, Moon, Sun } from "lucide-preact";

import { Picker } from "../files/picker";
import { listKept } from "../keep/store";
import { Button, IconButton } from "./button";
import { openDialog } from "./dialog";
import icon from "./icon.svg";
import { language, messages } from "./language";
import { chosenTheme, theme } from "./theme";

const t = messages(
  {
    name: "playground",
    gallery: "Levels",
    open: "Open",
    judge: "Judge input",
    save: "Save",
    light: "Light theme",
    dark: "Dark theme",
  },
  {
    name: "플레이그라운드",
    gallery: "레벨",
    open: "열기",
    judge: "채점 입력",
    save: "저장",
    light: "밝은 테마",
    dark: "어두운 테마",
  },
);

/** The list comes first, so that nothing in the dialog moves. A store that fails has said so. */
async function showGallery(): Promise<void> {
  await listKept().catch(() => {});
  openDialog.value = "gallery";
}

export function Header() {
  const otherTheme = theme.value === "dark" ? "light" : "dark";
  const otherLanguage = language.value === "ko" ? "en" : "ko";
  return (
    <header class="header">
      <h1>
        <img src={icon} alt="" width={24} height={24} />
        Keyway <span>{t().name}</span>
      </h1>
      <nav>
        <Button
          class="quiet"
          icon={LayoutGrid}
          label={t().gallery}
          onClick={() => void showGallery()}
        />
        <Picker class="quiet" label={t().open} />
        <Button
          class="quiet"
          icon={ClipboardPaste}
          label={t().judge}
          onClick={() => (openDialog.value = "judge")}
        />
        <Button
          class="quiet"
          icon={Download}
          label={t().save}
          onClick={() => (openDialog.value = "save")}
        />
      </nav>
      <button
        type="button"
        class="quiet"
        lang={otherLanguage}
        onClick={() => (language.value = otherLanguage)}
      >
        {otherLanguage === "ko" ? "한국어" : "English"}
      </button>
      <IconButton
        icon={otherTheme === "dark" ? Moon : Sun}
        label={t()[otherTheme]}
        onClick={() => (chosenTheme.value = otherTheme)}
      />
    </header>
  );
}
