import type { ReactNode } from "react";
import { InputField } from "@/components/ui/form";
import { MIN_PASSWORD_LENGTH } from "@/lib/schemas/team";

export function NewPasswordField({
  name = "password",
  label = "Password",
}: {
  name?: string;
  label?: string;
}): ReactNode {
  return (
    <InputField
      name={name}
      label={label}
      type="password"
      autoComplete="new-password"
      hint={`At least ${MIN_PASSWORD_LENGTH} characters.`}
    />
  );
}
