import { Palette } from "./draw/palette";
import { JudgeDialog } from "./files/judge";
import { ChoiceDialog, MissingDialog } from "./files/missing";
import { Gallery } from "./gallery/gallery";
import { SaveDialog } from "./keep/save";
import { Stage } from "./map/stage";
import { openDialog } from "./shell/dialog";
import { Header } from "./shell/header";
import { Notices } from "./shell/notices";
import { Panel } from "./shell/panel";

const dialogs = {
  gallery: Gallery,
  judge: JudgeDialog,
  save: SaveDialog,
  missing: MissingDialog,
  choice: ChoiceDialog,
};

export function App() {
  const OpenDialog = openDialog.value && dialogs[openDialog.value];
  return (
    <>
      <Header />
      <Palette />
      <Stage />
      <Panel />
      {OpenDialog && <OpenDialog />}
      <Notices />
    </>
  );
}
