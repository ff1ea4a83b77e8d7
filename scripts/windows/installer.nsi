; The Windows installer. It is for the user who runs it, so it needs no administrator.
Unicode true
Target amd64-unicode
ManifestDPIAware true
RequestExecutionLevel user
SetCompressor /SOLID lzma

!include MUI2.nsh
!define CLASSES "Software\Classes"
!define ENTRY "Software\Microsoft\Windows\CurrentVersion\Uninstall\Adjutant"

Name "Adjutant ${VERSION}"
OutFile "${OUT}"
InstallDir "$LOCALAPPDATA\Programs\Adjutant"
InstallDirRegKey HKCU "${ENTRY}" InstallLocation
BrandingText "A game master's assistant for miniature wargames"

!define MUI_ICON "${ICON}"
!define MUI_UNICON "${ICON}"
!define MUI_FINISHPAGE_RUN "$INSTDIR\Adjutant.exe"
!define MUI_FINISHPAGE_RUN_TEXT "Open Adjutant now"
!define MUI_FINISHPAGE_TEXT "Adjutant is in the Start menu. It keeps your battles in Documents."
!define MUI_DIRECTORYPAGE_TEXT_TOP "Adjutant is installed for you alone, over any earlier version. Your battles and settings stay as they are."
!define MUI_UNCONFIRMPAGE_TEXT_TOP "This removes the program. Your battles, scenarios and settings stay."
!insertmacro MUI_PAGE_DIRECTORY
!insertmacro MUI_PAGE_INSTFILES
!insertmacro MUI_PAGE_FINISH
!insertmacro MUI_UNPAGE_CONFIRM
!insertmacro MUI_UNPAGE_INSTFILES
!insertmacro MUI_LANGUAGE English

; A program that is running cannot be opened for writing.
!macro WaitUntilClosed
  ${While} ${FileExists} "$INSTDIR\Adjutant.exe"
    ClearErrors
    FileOpen $0 "$INSTDIR\Adjutant.exe" a
    ${IfNot} ${Errors}
      FileClose $0
      ${Break}
    ${EndIf}
    ${If} ${Cmd} `MessageBox MB_RETRYCANCEL "Adjutant is open. Close it first: every battle is already saved." /SD IDCANCEL IDCANCEL`
      Abort "Nothing has been changed."
    ${EndIf}
  ${EndWhile}
!macroend

!macro FileKind KIND NAME
  WriteRegStr HKCU "${CLASSES}\Adjutant.${KIND}" "" "${NAME}"
  WriteRegStr HKCU "${CLASSES}\Adjutant.${KIND}\DefaultIcon" "" "$INSTDIR\Adjutant.exe,0"
  WriteRegStr HKCU "${CLASSES}\Adjutant.${KIND}\shell\open\command" "" '"$INSTDIR\Adjutant.exe" "%1"'
  WriteRegStr HKCU "${CLASSES}\.${KIND}\OpenWithProgids" "Adjutant.${KIND}" ""
  ; An ending that another program opens stays that program's.
  ReadRegStr $0 HKCR ".${KIND}" ""
  ${If} $0 == ""
    WriteRegStr HKCU "${CLASSES}\.${KIND}" "" "Adjutant.${KIND}"
  ${EndIf}
!macroend

!macro ForgetFileKind KIND
  DeleteRegKey HKCU "${CLASSES}\Adjutant.${KIND}"
  DeleteRegValue HKCU "${CLASSES}\.${KIND}\OpenWithProgids" "Adjutant.${KIND}"
  ReadRegStr $0 HKCU "${CLASSES}\.${KIND}" ""
  ${If} $0 == "Adjutant.${KIND}"
    DeleteRegValue HKCU "${CLASSES}\.${KIND}" ""
  ${EndIf}
!macroend

!define TELL_EXPLORER "System::Call 'shell32::SHChangeNotify(i 0x08000000, i 0, p 0, p 0)'"

Section
  !insertmacro WaitUntilClosed
  SetOutPath "$INSTDIR"
  File /r "${STAGE}/Adjutant/*"
  WriteUninstaller "$INSTDIR\Uninstall.exe"
  CreateShortcut "$SMPROGRAMS\Adjutant.lnk" "$INSTDIR\Adjutant.exe"
  !insertmacro FileKind battle "Adjutant battle"
  !insertmacro FileKind campaign "Adjutant campaign"
  !insertmacro FileKind toml "Adjutant scenario or rule book"
  ${TELL_EXPLORER}
  WriteRegStr HKCU "${ENTRY}" DisplayName Adjutant
  WriteRegStr HKCU "${ENTRY}" DisplayVersion "${VERSION}"
  WriteRegStr HKCU "${ENTRY}" DisplayIcon "$INSTDIR\Adjutant.exe"
  WriteRegStr HKCU "${ENTRY}" Publisher "The Adjutant project"
  WriteRegStr HKCU "${ENTRY}" InstallLocation "$INSTDIR"
  WriteRegStr HKCU "${ENTRY}" UninstallString '"$INSTDIR\Uninstall.exe"'
  WriteRegDWORD HKCU "${ENTRY}" NoModify 1
  WriteRegDWORD HKCU "${ENTRY}" NoRepair 1
SectionEnd

Section Uninstall
  !insertmacro WaitUntilClosed
  !include "${STAGE}/installed.nsh"
  Delete "$INSTDIR\Uninstall.exe"
  RMDir "$INSTDIR"
  Delete "$SMPROGRAMS\Adjutant.lnk"
  !insertmacro ForgetFileKind battle
  !insertmacro ForgetFileKind campaign
  !insertmacro ForgetFileKind toml
  ${TELL_EXPLORER}
  DeleteRegKey HKCU "${ENTRY}"
SectionEnd
