"use client";

import { Upload } from "lucide-react";
import { useRouter } from "next/navigation";
import { useState, type ReactNode } from "react";
import { api, type InputOf, type OutputOf } from "@/components/api/client";
import { Alert } from "@/components/ui/alert";
import { Button } from "@/components/ui/button";
import { counted } from "@/components/ui/counted";
import { Dialog, DialogActions } from "@/components/ui/dialog";
import { FormField } from "@/components/ui/form-field";
import { Input } from "@/components/ui/input";

async function readRobotFile(file: File): Promise<InputOf<"importRobots">> {
  try {
    return JSON.parse(await file.text());
  } catch (error) {
    throw new Error(`${file.name} is not JSON in UTF-8: ${(error as Error).message}`, { cause: error });
  }
}

export function ImportButton(): ReactNode {
  const router = useRouter();
  const [state, setState] = useState<{ error?: string; done?: OutputOf<"importRobots"> }>();
  async function importFile(file: File): Promise<void> {
    try {
      setState({ done: await api("importRobots", await readRobotFile(file)) });
      router.refresh();
    } catch (error) {
      setState({ error: (error as Error).message });
    }
  }
  const robots = state?.done?.robots;
  return (
    <>
      <Button icon={Upload} onClick={() => setState({})}>
        Import
      </Button>
      <Dialog
        open={state !== undefined}
        onClose={() => setState(undefined)}
        title="Import robots"
        description="Exports hold no secrets, so add any that the robots refer to."
      >
        <div className="flex flex-col gap-4">
          {robots ? (
            <Alert tone="success" title={`Imported ${counted(robots.length, "robot")}`}>
              {robots.flatMap(({ id, name, notes }) =>
                notes.map((note) => (
                  <p key={id + note}>
                    {name}: {note}
                  </p>
                )),
              )}
            </Alert>
          ) : (
            <FormField label="Exported file" error={state?.error}>
              <Input
                type="file"
                accept=".json,application/json"
                className="py-1.5"
                onChange={({ target }) => target.files?.[0] && importFile(target.files[0])}
              />
            </FormField>
          )}
          <DialogActions>
            <Button onClick={() => setState(undefined)}>{robots ? "Done" : "Cancel"}</Button>
          </DialogActions>
        </div>
      </Dialog>
    </>
  );
}
