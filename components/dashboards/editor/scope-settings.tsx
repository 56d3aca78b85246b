"use client";

import { X } from "lucide-react";
import type { ReactNode } from "react";
import { useAnswer } from "@/components/api/use-answer";
import { Button } from "@/components/ui/button";
import { Segmented } from "@/components/ui/segmented";
import type { ContentOf } from "@/lib/schemas/dashboard";
import type { RobotView } from "@/lib/schemas/robot-view";
import { Checks, Choice, named, Period, RobotChoice } from "./controls";

const MODES = [
  { value: "all", label: "All robots" },
  { value: "tag", label: "By tag" },
  { value: "chosen", label: "Chosen robots" },
] as const;

interface ChosenRobotProps {
  robotId: string;
  /** For a feed: the fields that it shows. */
  columns?: string[];
  onColumns(columns: string[]): void;
  onRemove(): void;
}

function ChosenRobot({ robotId, columns, onColumns, onRemove }: ChosenRobotProps): ReactNode {
  const { value: robot, loading } = useAnswer("getRobot", { robotId }, 0);
  const name = robot?.name ?? (loading ? "…" : "A deleted robot: remove it to save");
  return (
    <li className="flex items-center justify-between gap-2 py-1.5 pr-1 pl-3">
      {robot && columns ? (
        <Checks
          label={name}
          options={robot.fields.map((field) => field.name)}
          chosen={columns}
          onChange={onColumns}
        />
      ) : (
        <span className="min-w-0 font-medium wrap-anywhere">{name}</span>
      )}
      <Button variant="ghost" size="icon" icon={X} aria-label={`Remove ${name}`} onClick={onRemove} />
    </li>
  );
}

export function ScopeSettings({
  content,
  onChange,
}: {
  content: ContentOf<"feed" | "changes" | "health">;
  onChange(parts: object): void;
}): ReactNode {
  const { robotIds, tag } = content;
  const tags = useAnswer("listTags", {}, 0).value?.tags ?? [];
  const mode = robotIds ? "chosen" : tag === undefined ? "all" : "tag";
  const columns = content.type === "feed" ? content.columns : undefined;

  const setRobots = (ids: string[] | undefined, next = columns): object => ({
    robotIds: ids,
    ...(next && { columns: Object.fromEntries(Object.entries(next).filter(([id]) => ids?.includes(id))) }),
  });
  function add({ id, fields }: RobotView): void {
    if (robotIds!.includes(id)) return;
    onChange(setRobots([...robotIds!, id], columns && { ...columns, [id]: fields.map(({ name }) => name) }));
  }

  return (
    <>
      <Segmented
        label="Robots"
        value={mode}
        options={MODES.filter(({ value }) => value !== "tag" || tags.length > 0 || mode === "tag")}
        onChange={(chosen) =>
          onChange({
            ...setRobots(chosen === "chosen" ? [] : undefined),
            tag: chosen === "tag" ? tags[0] : undefined,
          })
        }
      />
      {tag !== undefined && (
        <div className="flex">
          <Choice
            label="Tag"
            value={tag}
            options={named([...new Set([...tags, tag])])}
            onChange={(chosen) => onChange({ tag: chosen })}
          />
        </div>
      )}
      {robotIds && <RobotChoice label="Add a robot" onChoose={add} />}
      {robotIds && robotIds.length > 0 && (
        <ul className="divide-y rounded-md border">
          {robotIds.map((robotId) => (
            <ChosenRobot
              key={robotId}
              robotId={robotId}
              columns={columns && (columns[robotId] ?? [])}
              onColumns={(names) => onChange({ columns: { ...columns, [robotId]: names } })}
              onRemove={() => onChange(setRobots(robotIds.filter((id) => id !== robotId)))}
            />
          ))}
        </ul>
      )}
      {content.type === "changes" && (
        <div className="flex">
          <Period content={content} onChange={onChange} />
        </div>
      )}
      {content.type === "feed" && (
        <>
          <Checks
            label="Statuses"
            options={["Created", "Changed", "Deleted"]}
            chosen={content.changes}
            onChange={(changes) => onChange({ changes })}
          />
          {!robotIds && (
            <p className="text-muted text-xs">
              A published link shows only each run's counts. To publish rows too, choose the robots and their
              fields.
            </p>
          )}
        </>
      )}
    </>
  );
}
