"use client";

import clsx from "clsx";
import { createContext, use, type ComponentProps, type ReactNode } from "react";
import { Alert } from "./alert";
import { Button, type ButtonProps } from "./button";
import { FormField } from "./form-field";
import { Input } from "./input";
import { Select } from "./select";
import { useForm, type FormState, type FormValues } from "./use-form";

export type { FormValues };

const FormContext = createContext<Pick<FormState, "busy" | "errors">>({ busy: false, errors: {} });

interface FormProps {
  submit: (values: FormValues) => Promise<unknown>;
  className?: string;
  children: ReactNode;
}

/** Shows each issue of a thrown Failure beside the control of that name. */
export function Form({ submit, className, children }: FormProps): ReactNode {
  const { formProps, problem, ...state } = useForm(submit);
  return (
    <form noValidate {...formProps} className={clsx("flex flex-col gap-4", className)}>
      {problem && <Alert tone="danger">{problem}</Alert>}
      <FormContext value={state}>{children}</FormContext>
    </form>
  );
}

interface Labelled {
  name: string;
  label: string;
  hint?: ReactNode;
}

export function InputField({ label, hint, ...input }: Labelled & ComponentProps<"input">): ReactNode {
  return (
    <FormField label={label} hint={hint} error={use(FormContext).errors[input.name]}>
      <Input {...input} />
    </FormField>
  );
}

export function SelectField({ label, hint, ...select }: Labelled & ComponentProps<"select">): ReactNode {
  return (
    <FormField label={label} hint={hint} error={use(FormContext).errors[select.name]}>
      <Select {...select} />
    </FormField>
  );
}

export function SubmitButton(props: ButtonProps): ReactNode {
  return <Button variant="primary" {...props} type="submit" busy={use(FormContext).busy} />;
}
