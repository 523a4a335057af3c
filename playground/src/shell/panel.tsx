import { Findings } from "../answers/findings";
import { SearchPanel } from "../answers/search";
import { Verdict } from "../answers/verdict";
import { doc } from "../document/history";
import { isJudged } from "../document/doc";
import { Settings } from "../draw/settings";
import { TextView } from "../draw/text_view";
import { Roles } from "../files/roles";
import { PlayPanel } from "../play/panel";
import { messages } from "./language";
import { mode, type Tab, tab } from "./layout";

const t = messages(
  { findings: "Findings", settings: "Rules", roles: "Roles", text: "Text" },
  { findings: "진단", settings: "규칙", roles: "역할", text: "텍스트" },
);

const views = { findings: Findings, settings: Settings, roles: Roles, text: TextView };

export function Panel() {
  if (mode.value !== "draw")
    return <aside class="panel">{mode.value === "play" ? <PlayPanel /> : <SearchPanel />}</aside>;
  const tabs: Tab[] = isJudged(doc.value)
    ? ["findings", "text"]
    : ["findings", "settings", "roles", "text"];
  const current = tabs.includes(tab.value) ? tab.value : "findings";
  const View = views[current];
  return (
    <aside class="panel">
      <Verdict />
      <div class="tabs">
        {tabs.map((each) => (
          <button
            key={each}
            type="button"
            aria-current={each === current}
            onClick={() => (tab.value = each)}
          >
            {t()[each]}
          </button>
        ))}
      </div>
      <View />
    </aside>
  );
}
