import clsx from "clsx";
import { useId, type ComponentProps, type ReactNode } from "react";

type CheckboxProps = Omit<ComponentProps<"input">, "type"> & {
  label: ReactNode;
  hint?: ReactNode;
  type?: "checkbox" | "radio";
};

export function Checkbox({ label, hint, type = "checkbox", className, ...props }: CheckboxProps): ReactNode {
  const hintId = useId();
  return (
    <div className={clsx("min-w-0", className)}>
      <label className="has-disabled:text-muted flex w-fit cursor-pointer items-start gap-2 py-0.5">
        <input
          type={type}
          aria-describedby={hint ? hintId : undefined}
          {...props}
          className="accent-accent mt-0.5 size-4 shrink-0"
        />
        <span className="min-w-0 wrap-anywhere">{label}</span>
      </label>
      {hint && (
        <p id={hintId} className="text-muted pl-6 text-xs">
          {hint}
        </p>
      )}
    </div>
  );
}
