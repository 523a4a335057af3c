// What the chosen brush draws, and its variants.

import { messages } from "../shell/language";
import { brush, brushes, choices, chosenVariants, variants, wordsOf } from "./brushes";

const t = messages<Record<string, string>>(
  {
    kind: "Kind",
    flag: "Flag",
    direction: "Direction",
    cost: "Cost",
    north: "North",
    east: "East",
    south: "South",
    west: "West",
  },
  {
    kind: "종류",
    flag: "플래그",
    direction: "방향",
    cost: "비용",
    north: "북쪽",
    east: "동쪽",
    south: "남쪽",
    west: "서쪽",
  },
);

const ARROWS: Record<string, string> = { north: "↑", east: "→", south: "↓", west: "←" };

export function BrushBar() {
  if (!brush.value) return null;
  const varies = brushes[brush.value]?.varies;
  const [name, help] = wordsOf(brush.value);
  return (
    <div class="row brush-bar">
      <p>
        <strong>{name}</strong> <span class="faint">{help}</span>
      </p>
      {varies && (
        <div class="segments" role="group" aria-label={t()[varies]}>
          {choices.value[varies].map((value) => (
            <button
              key={value}
              type="button"
              aria-label={t()[value]}
              aria-pressed={variants.value[varies] === value}
              onClick={() => (chosenVariants.value = { ...chosenVariants.value, [varies]: value })}
            >
              {ARROWS[value] ?? value}
            </button>
          ))}
        </div>
      )}
    </div>
  );
}
