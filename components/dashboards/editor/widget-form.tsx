"use client";

import { useRouter } from "next/navigation";
import { useEffect, useState, type ReactNode } from "react";
import { api } from "@/components/api/client";
import { CancelOrSubmit } from "@/components/ui/dialog-button";
import { useAnswer } from "@/components/api/use-answer";
import { Alert } from "@/components/ui/alert";
import { Form, InputField } from "@/components/ui/form";
import { Skeleton } from "@/components/ui/skeleton";
import { toast } from "@/components/ui/toast";
import type { DashboardView, Height, WidgetContent, WidgetType, WidgetView } from "@/lib/schemas/dashboard";
import { Failure } from "@/lib/schemas/failure";
import type { RobotView } from "@/lib/schemas/robot-view";
import { Note } from "../note";
import { WidgetBody } from "../widget-body";
import { HEIGHT_WORDS, WIDTH_WORDS } from "../words";
import { Choice, Line, RobotChoice } from "./controls";
import { KINDS, startFromRobot, suggestTitle } from "./kinds";
import { RobotSettings } from "./robot-settings";
import { ScopeSettings } from "./scope-settings";

function Preview({ content, height }: { content: WidgetContent; height: Height }): ReactNode {
  const { value, issues } = useAnswer("previewWidget", { content, height }, 300);
  const data = value?.type === "table" ? { ...value, robotId: undefined } : value;
  return (
    <section aria-label="Preview">
      <h3 className="mb-1.5 font-medium">Preview</h3>
      <div className="flex flex-col overflow-hidden rounded-lg border">
        {issues.length > 0 ? (
          <Note>{issues[0].message}</Note>
        ) : data ? (
          <WidgetBody
            title="Preview rows"
            height={height}
            data={data}
            loadPage={(page, signal) => api("previewWidget", { content, height, ...page }, signal)}
          />
        ) : (
          <Skeleton className="h-32" />
        )}
      </div>
    </section>
  );
}

interface WidgetFormProps {
  dashboard: DashboardView;
  type: WidgetType;
  widget?: WidgetView;
  onClose(): void;
}

export function WidgetForm({ dashboard, type, widget, onClose }: WidgetFormProps): ReactNode {
  const router = useRouter();
  const kind = KINDS[type];
  const [content, setContent] = useState(widget?.content ?? kind.start);
  const [robot, setRobot] = useState<RobotView>();
  const [typedTitle, setTitle] = useState(widget?.title);
  const [width, setWidth] = useState(widget?.width ?? kind.width);
  const [height, setHeight] = useState(widget?.height ?? kind.height ?? "medium");
  const title = typedTitle ?? (content ? suggestTitle(content, robot?.name ?? "").slice(0, 200) : "");

  const savedRobotId = widget && "robotId" in widget.content ? widget.content.robotId : undefined;
  useEffect(() => {
    // If the robot was deleted, the form asks for another.
    if (savedRobotId) api("getRobot", { robotId: savedRobotId }).then(setRobot, () => setContent(undefined));
  }, [savedRobotId]);

  async function chooseRobot(chosen: RobotView): Promise<void> {
    const start = await startFromRobot(type, chosen);
    setRobot(chosen);
    setContent(start);
  }
  const change = (parts: object): void => setContent((before) => before && { ...before, ...parts });

  async function save(): Promise<void> {
    if (!content) throw new Error("Choose a robot.");
    const input = { dashboardId: dashboard.id, title, width, height, content };
    await (widget ? api("updateWidget", { ...input, widgetId: widget.id }) : api("addWidget", input)).catch(
      (error: Failure) => {
        // The paths of the API's input mean nothing on this form.
        throw new Failure(error.code, error.issues?.[0].message ?? error.message, error.issues);
      },
    );
    router.refresh();
    onClose();
  }

  return (
    <Form submit={save}>
      {dashboard.visibility === "published" && (
        <Alert tone="warning">This dashboard is published: anyone with its link will see this widget.</Alert>
      )}
      {!kind.start && (
        <RobotChoice
          label="Robot"
          robot={robot}
          onChoose={(chosen) => chooseRobot(chosen).catch(toast.error)}
        />
      )}
      {content &&
        ("robotId" in content ? (
          robot && <RobotSettings key={robot.id} content={content} robot={robot} onChange={change} />
        ) : (
          <ScopeSettings content={content} onChange={change} />
        ))}
      {content && (
        <>
          <Line>
            <div className="flex-2 basis-56">
              <InputField
                name="title"
                label="Title"
                autoComplete="off"
                value={title}
                onChange={({ target }) => setTitle(target.value)}
              />
            </div>
            <Choice label="Width" value={width} options={Object.entries(WIDTH_WORDS)} onChange={setWidth} />
            <Choice
              label="Height"
              value={height}
              options={Object.entries(HEIGHT_WORDS)}
              onChange={setHeight}
            />
          </Line>
          <Preview content={content} height={height} />
        </>
      )}
      <div className="bg-surface sticky -bottom-5 z-20 -mx-5 -mb-5 border-t px-5 pt-1 pb-3">
        <CancelOrSubmit onCancel={onClose} disabled={!content}>
          {widget ? "Save" : "Add"}
        </CancelOrSubmit>
      </div>
    </Form>
  );
}
